package dev.ratelimit.cli;

import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.method.Survey;
import dev.ratelimit.kind.method.MethodKind;
import dev.ratelimit.kind.method.MethodMatch;
import dev.ratelimit.kind.method.Signature;
import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.Rule;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of {@code check} that tries method rules on a class path. */
final class MethodListing {
  private final Map<String, @Nullable ClassLoader> classes = new HashMap<>();
  private final Survey survey = new Survey(classes);
  private final List<String> misses = new ArrayList<>();
  private boolean hasJdk;

  MethodListing(ClassPath classPath) {
    classPath.names().forEach(name -> classes.put(name, classPath));
  }

  /** Prints the methods that a rule matches, if it is a method rule. */
  void print(Rule rule, PrintWriter out) throws IOException {
    List<Member> matched = new ArrayList<>();
    for (Signature signature : MethodMatch.signaturesOf(rule)) {
      if (signature.mayNameJdk() && !hasJdk) {
        ClassPath.namesInJdk().forEach(name -> classes.put(name, null));
        hasJdk = true;
      }
      Map<String, Member> methods = survey.matches(signature);
      methods.keySet().forEach(method -> out.println("  matches " + Printable.of(method)));
      matched.addAll(methods.values());
      if (methods.isEmpty()) {
        String why = survey.explainMiss(signature, "on the class path");
        misses.add(rule.name() + ": \"" + signature + "\" matches nothing: " + why);
      }
    }
    matched.stream()
        .mapToInt(method -> method.parameters().size())
        .max()
        .ifPresent(most -> warnOfArgumentsBeyond(most, rule, out));
  }

  /** It is no error, as a class that the application generates may have such a method. */
  private static void warnOfArgumentsBeyond(int parameters, Rule rule, PrintWriter out) {
    String present = parameters == 0 ? "they take none" : "the last is arg" + (parameters - 1);
    rule.counting().keysUsed().stream()
        .map(MethodKind::argumentOf)
        .filter(index -> index >= parameters)
        .distinct()
        .sorted()
        .map(index -> "  warning: arg" + index + " is missing in every call of these methods; ")
        .forEach(warning -> out.println(warning + present));
  }

  /** Returns a line for each signature so far that has matched no method. */
  List<String> misses() {
    return misses;
  }
}
