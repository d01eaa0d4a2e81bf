package dev.ratelimit.kind.method;

import static java.util.stream.Collectors.joining;

import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Rule;
import java.util.Collections;
import java.util.List;

/** Selects methods by their signatures. */
public final class MethodMatch implements Match {
  private final List<Signature> signatures;

  MethodMatch(List<Signature> signatures) {
    this.signatures = Collections.unmodifiableList(signatures);
  }

  public List<Signature> signatures() {
    return signatures;
  }

  /** Returns the signatures of a rule, which has none if it is of another kind. */
  public static List<Signature> signaturesOf(Rule rule) {
    Match match = rule.match();
    return match instanceof MethodMatch
        ? ((MethodMatch) match).signatures
        : Collections.emptyList();
  }

  /** Returns true: the signatures were tested when the method was hooked. */
  @Override
  public boolean test(Call call) {
    return true;
  }

  @Override
  public String describe() {
    return signatures.stream()
        .map(each -> (each.annotation() == null ? "" : "methods annotated ") + each)
        .collect(joining(" or ", "calls of ", ""));
  }
}
