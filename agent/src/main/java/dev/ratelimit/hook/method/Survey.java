package dev.ratelimit.hook.method;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.ClassFiles;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.kind.method.Signature;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tries signatures on classes without hooking them. It knows loaders, so nothing may keep it. */
public final class Survey {
  private final Map<String, @Nullable ClassLoader> classes;
  private final ClassFiles files = new ClassFiles();

  /** Surveys the classes of these binary names, whose files those loaders have. */
  public Survey(Map<String, @Nullable ClassLoader> classes) {
    this.classes = classes;
  }

  /** Returns the methods that the signature would have hooked, by name. It reads every class. */
  public SortedMap<String, Member> matches(Signature signature) {
    SortedMap<String, Member> found = new TreeMap<>();
    Heirs heirs = new Heirs();
    for (String name : classes.keySet()) {
      Candidate type = openTo(signature, name);
      if (type == null) {
        continue;
      }
      for (Member method : type.shape().methods()) {
        if (method.isHookable()
            && Overrides.mayName(signature, method)
            && Overrides.namedType(signature, type, method) != null) {
          found.put(name + "." + spell(method), method);
        }
      }
      if (signature.annotation() == null) {
        heirs.learn(signature, type);
      }
    }
    for (String name : heirs.takeClassesToRevisit()) {
      addInherited(signature, name, heirs, found);
    }
    return found;
  }

  /**
   * Says why a signature matches nothing, with the nearest names. It reads few classes.
   *
   * @param where the place of the classes, as in {@code on the class path}
   */
  public String explainMiss(Signature signature, String where) {
    return new Miss(signature, classes.keySet(), this::read, where).explain();
  }

  /** Returns a method as a signature would have it, as in {@code generate(String, int)}. */
  static String spell(Member method) {
    List<String> types = method.parameters();
    types.replaceAll(type -> type.substring(type.lastIndexOf('.') + 1).replace('$', '.'));
    return method.name() + "(" + String.join(", ", types) + ")";
  }

  private void addInherited(
      Signature signature, String name, Heirs heirs, Map<String, Member> found) {
    Candidate ancestor = openTo(signature, name);
    if (ancestor != null) {
      for (Member method : ancestor.shape().methods()) {
        for (String heir : heirs.of(signature, ancestor, method)) {
          found.put(name + "." + spell(method) + ", as inherited by " + heir, method);
        }
      }
    }
  }

  private @Nullable Candidate openTo(Signature signature, String name) {
    boolean closed = Candidate.isJdk(classes.get(name)) && !signature.mayNameJdk();
    Candidate type = closed ? null : read(name);
    return type != null && MethodHook.isOpenTo(signature, type) ? type : null;
  }

  private @Nullable Candidate read(String name) {
    ClassLoader loader = classes.get(name);
    Shape shape = ClassFiles.read(loader, name);
    return shape == null ? null : new Candidate(shape, loader, files);
  }
}
