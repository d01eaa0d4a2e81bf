package dev.ratelimit.gate;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Meter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a key with one local limit never needs, and so does not pay for in memory. */
final class Extras {
  /** Stands in for those of every cell that has none. Nothing may write to it. */
  static final Extras NONE = new Extras();

  /** The meters of all limits but the first. */
  Meter[] laterMeters = {};

  /** Under a limit of 0, the last limits before it, whose meters are carried on. */
  @Nullable List<Limit> limitsBeforeShut;

  Policy[] policies = Policy.NONE;

  /** Answers for the meters, if JVMs share the key. */
  @Nullable Share share;

  @Nullable Line line;
  @Nullable Rehearsal rehearsal;
  @Nullable Lookouts lookouts;
  int inProgress;

  /** The calls whose outcome is not known yet. */
  int unsettled;

  /** The calls that count against this key's share of {@code max-waiting}. */
  int waiting;

  boolean hasCalls() {
    return inProgress > 0 || waiting > 0 || unsettled > 0 || line != null;
  }
}
