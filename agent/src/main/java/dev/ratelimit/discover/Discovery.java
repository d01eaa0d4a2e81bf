package dev.ratelimit.discover;

import com.google.gson.Gson;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.gate.Clock;
import dev.ratelimit.rule.Rule;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The agent's side of {@code discover}. Each command has a watch of its own, named by its first
 * argument, which lasts only while the command keeps asking. One thread calls all these methods.
 */
public final class Discovery {
  private static final int MOST_WATCHES = 8;
  private static final int MOST_SILENT_CHECKS = 10;

  private final Map<String, Watch> watches = new ConcurrentHashMap<>();
  private final Clock clock;
  private final Consumer<List<Rule>> observe;

  /** {@code observe} returns when hooks serve those rules, in place of the ones given before. */
  public Discovery(Clock clock, Consumer<List<Rule>> observe) {
    this.clock = clock;
    this.observe = observe;
  }

  /** Begins a watch, and replies once the hooks are in place. */
  public Reply begin(List<String> arguments) {
    if (watches.size() >= MOST_WATCHES) {
      return new Reply(
          Reply.FAILED, MOST_WATCHES + " discover commands watch that JVM already; let one end");
    }
    if (watches.isEmpty()) {
      observe.accept(new Observers(watches.values(), clock).rules());
    }
    watches.put(arguments.get(0), new Watch(clock.now()));
    return new Reply(Reply.DONE, "watching");
  }

  /** Keeps a watch going, and replies with its {@link Traffic} so far. */
  public Reply report(List<String> arguments) {
    Watch watch = watches.get(arguments.get(0));
    if (watch == null) {
      return new Reply(
          Reply.FAILED, "the agent stopped watching, as this command was silent for too long");
    }
    watch.silentChecks = 0;
    return new Reply(Reply.DONE, new Gson().toJson(watch.traffic(clock.now())));
  }

  /** Ends a watch. The hooks that only watches needed go with the last. */
  public void end(String name) {
    if (watches.remove(name) != null && watches.isEmpty()) {
      observe.accept(Collections.emptyList());
    }
  }

  /** Ends the watches of commands that were killed. Call it about once a second. */
  public void endAbandoned() {
    watches.forEach(
        (name, watch) -> {
          if (++watch.silentChecks > MOST_SILENT_CHECKS) {
            end(name);
          }
        });
  }

  public boolean isWatching() {
    return !watches.isEmpty();
  }
}
