package dev.ratelimit.hook.method;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.kind.method.Signature;
import dev.ratelimit.rule.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the first part of a signature that nothing answers to: class, method or parameters. */
final class Miss {
  private static final int MOST_NAMES = 5;
  private static final int MOST_CLASSES_READ = 200;

  private final Signature signature;
  private final Set<String> classes;
  private final Function<String, @Nullable Candidate> reader;
  private final String where;

  Miss(
      Signature signature,
      Set<String> classes,
      Function<String, @Nullable Candidate> reader,
      String where) {
    this.signature = signature;
    this.classes = classes;
    this.reader = reader;
    this.where = where;
  }

  String explain() {
    String annotation = signature.annotation();
    if (annotation != null) {
      boolean known = classes.stream().anyMatch(signature::matchesAnnotation);
      return "no method with code "
          + where
          + " is annotated @"
          + annotation
          + (known ? "; an annotation on a class does not count" : nearestClasses(annotation));
    }
    String type = signature.classPattern();
    List<String> named =
        classes.stream().filter(signature::matchesClass).sorted().collect(toList());
    if (named.isEmpty()) {
      return "there is no class " + type + " " + where + nearestClasses(type);
    }
    List<Member> methods = methodsOf(named.subList(0, Math.min(named.size(), MOST_CLASSES_READ)));
    List<Member> overloads = new ArrayList<>(methods);
    overloads.removeIf(method -> !Overrides.mayName(signature, method));
    if (overloads.isEmpty()) {
      return type + " has no method " + signature.methodPattern() + nearestMethods(methods);
    }
    if (overloads.stream().noneMatch(method -> signature.matchesParameters(method.parameters()))) {
      return type
          + " has no method "
          + signature.methodPattern()
          + " with those parameters"
          + list("it has", overloads.stream().map(Survey::spell).sorted());
    }
    return signature + " has no code " + where + " that can be hooked, as with an abstract method";
  }

  private List<Member> methodsOf(List<String> names) {
    List<Member> methods = new ArrayList<>();
    for (String name : names) {
      Candidate type = reader.apply(name);
      if (type != null) {
        for (Shape shape : type.lineage()) {
          shape.methods().stream()
              .filter(method -> shape == type.shape() || isWorthInheriting(shape, method))
              .filter(Member::isWritten)
              .forEach(methods::add);
        }
      }
    }
    return methods;
  }

  private boolean isWorthInheriting(Shape ancestor, Member method) {
    return method.isInherited()
        && (!Overrides.isJdk(ancestor) || method.name().equals(signature.methodPattern()));
  }

  private String nearestMethods(List<Member> methods) {
    Set<String> names = methods.stream().map(Member::name).collect(toSet());
    List<String> near = Spelling.allNear(signature.methodPattern(), names);
    return near.isEmpty()
        ? list("it has", names.stream().sorted())
        : list("nearest", near.stream());
  }

  /** A class is near if its own name is, in any package. For a wildcard, packages are compared. */
  private String nearestClasses(String typed) {
    int star = typed.indexOf('*');
    if (star >= 0) {
      Set<String> packages = classes.stream().map(Miss::packageOf).collect(toSet());
      String spelled = packageOf(typed.substring(0, star));
      return list("nearest packages", Spelling.allNear(spelled, packages).stream());
    }
    Collection<String> simpleNames = classes.stream().map(Miss::simpleName).collect(toSet());
    List<String> near = new ArrayList<>();
    for (String simple : Spelling.allNear(simpleName(typed), simpleNames)) {
      classes.stream()
          .filter(name -> name.endsWith(simple) && simpleName(name).equals(simple))
          .sorted()
          .forEachOrdered(near::add);
    }
    // Names that are only alike, in other packages, are noise beside a better guess.
    Predicate<String> likely =
        name ->
            packageOf(name).equals(packageOf(typed)) || simpleName(name).equals(simpleName(typed));
    return list(
        "nearest", near.stream().anyMatch(likely) ? near.stream().filter(likely) : near.stream());
  }

  private static String list(String label, Stream<String> names) {
    List<String> all = names.distinct().collect(toList());
    String shown = String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMES)));
    return all.isEmpty()
        ? ""
        : "; " + label + ": " + shown + (all.size() > MOST_NAMES ? ", ..." : "");
  }

  private static String packageOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  private static String simpleName(String name) {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }
}
