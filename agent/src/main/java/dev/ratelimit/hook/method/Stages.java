package dev.ratelimit.hook.method;

import dev.ratelimit.gate.Admission;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Ending;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Toolkit;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Has a call last until the stage that its method returned completes. The stage is not replaced.
 */
final class Stages {
  private final Toolkit kit;

  /** Gives back the permits of stages that the application drops before they complete. */
  private final Notes<Admission> unfinished = new Notes<>(Admission::release);

  Stages(Toolkit kit) {
    this.kit = kit;
  }

  Exit holdUntilComplete(Visit visit) {
    return kit.exit(
        visit,
        (stage, thrown) -> {
          if (stage == null) {
            visit.report(new Ending(null, thrown));
          } else {
            follow((CompletionStage<?>) stage, visit.outlive());
          }
        });
  }

  void tidy() {
    unfinished.tidy();
  }

  private void follow(CompletionStage<?> stage, Admission admission) {
    BiConsumer<@Nullable Object, @Nullable Throwable> end =
        (result, failure) -> kit.inCallback(() -> end(admission, new Ending(result, failure)));
    boolean listening = false;
    try {
      WeakReference<CompletionStage<?>> weak = new WeakReference<>(stage);
      if (isKnownToBePending(stage)) {
        admission.post(() -> endIfDone(weak.get(), end));
      }
      // The stage alone refers to what this returns, so they are collected together.
      unfinished.put(stage.whenComplete(end), admission);
      listening = true;
    } finally {
      if (!listening) {
        admission.release();
      }
    }
  }

  private static boolean isKnownToBePending(CompletionStage<?> stage) {
    try {
      return stage instanceof Future && !((Future<?>) stage).isDone();
    } catch (UnsupportedOperationException minimalStage) {
      return false;
    }
  }

  /** A stage that is done tells a new listener at once. */
  private static void endIfDone(
      @Nullable CompletionStage<?> stage, BiConsumer<@Nullable Object, @Nullable Throwable> end) {
    if (stage != null && ((Future<?>) stage).isDone()) {
      stage.whenComplete(end);
    }
  }

  private static void end(Admission admission, Ending ending) {
    try {
      admission.report(ending);
    } finally {
      admission.release();
    }
  }
}
