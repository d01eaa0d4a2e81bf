package dev.ratelimit.hook;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.log.Faults;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What runs when a hooked method ends. Whatever goes wrong in it, the outcome stands. */
public final class Exit
    implements BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Object> {
  /** Hears how the method ended. No rule sees what it calls. */
  public interface Listener {
    void ended(@Nullable Object result, @Nullable Throwable thrown) throws Exception;
  }

  private final Faults faults;
  private final @Nullable Visit visit;
  private final Listener listener;

  /** Makes an exit that tells the listener and then ends the visit, if that is still open. */
  public Exit(Faults faults, @Nullable Visit visit, Listener listener) {
    this.faults = faults;
    this.visit = visit;
    this.listener = listener;
  }

  @Override
  public @Nullable Object apply(@Nullable Object result, @Nullable Throwable thrown) {
    Caller caller = Caller.current();
    boolean began = caller.beginOwnWork();
    try {
      Privileged.run(
          () -> {
            listener.ended(result, thrown);
            return null;
          });
    } catch (Throwable fault) {
      faults.report("ending a call", fault);
    } finally {
      if (began) {
        caller.endOwnWork();
      }
    }
    return visit == null ? result : visit.apply(result, thrown);
  }
}
