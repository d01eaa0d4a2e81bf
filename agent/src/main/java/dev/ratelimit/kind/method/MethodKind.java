package dev.ratelimit.kind.method;

import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Answer;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.LetterCase;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.OutcomeKeys;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.SimpleKey;
import dev.ratelimit.rule.Waiting;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of any method. */
public final class MethodKind implements Kind {
  private static final String METHOD = "method";
  private static final String ARG = "arg";

  private final Log log;

  public MethodKind(Log log) {
    this.log = log;
  }

  @Override
  public String name() {
    return METHOD;
  }

  @Override
  public Match match(Setting value) {
    return new MethodMatch(value.each(Signature::parse));
  }

  @Override
  public @Nullable Key key(String name, Match match) {
    if (name.equalsIgnoreCase(METHOD)) {
      return SimpleKey.plain(METHOD, call -> ((MethodCall) call).method);
    }
    String root = rootOf(name);
    if (!root.matches("this|arg[0-9]{1,3}")) {
      return null;
    }
    return keyFrom(
        root.startsWith(ARG) ? indexOf(root, (MethodMatch) match) : ArgumentKey.THIS, name);
  }

  @Override
  public @Nullable Key outcomeKey(String name) {
    return rootOf(name).equals("result")
        ? keyFrom(ArgumentKey.RESULT, name)
        : OutcomeKeys.exception(name);
  }

  @Override
  public List<String> outcomeKeyNames() {
    return Arrays.asList(OutcomeKeys.EXCEPTION, "result", "result.NAME");
  }

  @Override
  public @Nullable Answer answer(Setting rule) {
    rule.get("headers").hasNoEffect("on method calls; it is for http-server");
    return rule.get("reject").isPresent() ? new Fallback(rule.get("reject")) : null;
  }

  /** Returns the index of the argument at which a key starts, or less than 0 if it reads none. */
  public static int argumentOf(Key key) {
    return key instanceof ArgumentKey ? ((ArgumentKey) key).argument : -1;
  }

  private static String rootOf(String name) {
    return LetterCase.fold(name.split("[.\\[]", -1)[0]);
  }

  private Key keyFrom(int argument, String name) {
    String root = rootOf(name);
    String path = name.substring(root.length());
    if (!path.matches("(\\.[^.\\[\\]()\\s]++)*+")) {
      throw new IllegalArgumentException(
          "the key " + name + " must be names and indexes between dots, as in arg0.items.0.id");
    }
    Step[] steps = Arrays.stream(path.split("\\.")).skip(1).map(Step::new).toArray(Step[]::new);
    return new ArgumentKey(root + path, argument, steps, log);
  }

  @Override
  public List<String> keyNames() {
    return Arrays.asList(METHOD, "arg0", "arg1", "arg0.NAME", "this", "this.NAME");
  }

  @Override
  public Waiting defaultWaiting() {
    return new Waiting(0, 0, 10_000);
  }

  private static int indexOf(String argument, MethodMatch match) {
    int index = Integer.parseInt(argument.substring(ARG.length()));
    List<Signature> signatures = match.signatures();
    // Without signatures a mistake in them has been reported, and this would only repeat it.
    if (!signatures.isEmpty() && signatures.stream().noneMatch(s -> s.canHaveArgument(index))) {
      throw new IllegalArgumentException(
          match.describe() + " have no " + argument + "; the first argument is arg0");
    }
    return index;
  }
}
