package dev.ratelimit.hook.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The code that is copied into a method whose site may read and replace arguments and result. */
@SuppressWarnings({"UnusedVariable", "unchecked"}) // Assigning a parameter sets the method's own.
final class FullAdvice {
  private FullAdvice() {}

  @Advice.OnMethodEnter(skipOn = Optional.class)
  static @Nullable Object enter(
      @SiteNumber int site,
      @Advice.This(optional = true) @Nullable Object self,
      @Advice.AllArguments(readOnly = false, typing = DYNAMIC) Object[] arguments) {
    // Each read of the parameter makes a new array.
    Object[] values = arguments;
    Object answer = RateLimitBridge.site(site).apply(self, values);
    arguments = values;
    return answer;
  }

  @Advice.OnMethodExit(onThrowable = Throwable.class)
  static void exit(
      @Advice.Enter @Nullable Object answer,
      @Advice.Return(readOnly = false, typing = DYNAMIC) @Nullable Object result,
      @Advice.Thrown @Nullable Throwable thrown) {
    if (answer instanceof Optional) {
      result = ((Optional<Supplier<?>>) answer).get().get();
    } else if (answer != null) {
      result =
          ((BiFunction<@Nullable Object, @Nullable Throwable, ?>) answer).apply(result, thrown);
    }
  }
}
