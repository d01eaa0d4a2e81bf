package dev.ratelimit.hook.weave;

import dev.ratelimit.boot.AgentClassLoader;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Site;
import dev.ratelimit.log.Faults;
import java.util.Collections;

/** Starts Byte Buddy on another thread, as that takes about as long as all else before main. */
final class Rehearsal {
  private static final String ACTIVITY = "preparing to hook classes";

  private final Faults faults;
  private final Thread thread = Caller.unseenThreads("rehearsal").newThread(this::weaveASample);

  Rehearsal(Faults faults) {
    this.faults = faults;
  }

  void start() {
    thread.start();
  }

  /** Call this before classes are transformed: those that Byte Buddy starts with could not be. */
  void await() {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void weaveASample() {
    try {
      AgentClassLoader loader = (AgentClassLoader) Rehearsal.class.getClassLoader();
      Site idle = Site.of(faults, ACTIVITY, (caller, self, arguments) -> null);
      Weaver.weave(
          loader.classFile(Ledger.class.getName()),
          (name, descriptor) -> Collections.nCopies(name.startsWith("<") ? 0 : 1, idle),
          site -> 0);
    } catch (ClassNotFoundException | RuntimeException | Error fault) {
      faults.report(ACTIVITY, fault);
    }
  }
}
