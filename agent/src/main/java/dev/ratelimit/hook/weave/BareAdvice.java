package dev.ratelimit.hook.weave;

import java.util.function.BiFunction;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that is copied into a method whose site reads no values. It allocates nothing. */
final class BareAdvice {
  private BareAdvice() {}

  @Advice.OnMethodEnter
  static @Nullable Object enter(
      @SiteNumber int site, @Advice.This(optional = true) @Nullable Object self) {
    return RateLimitBridge.site(site).apply(self, null);
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  @SuppressWarnings({"unchecked", "ReturnValueIgnored"})
  static void exit(
      @Advice.Enter @Nullable Object answer, @Advice.Thrown @Nullable Throwable thrown) {
    if (answer != null) {
      ((BiFunction<@Nullable Object, @Nullable Throwable, ?>) answer).apply(null, thrown);
    }
  }
}
