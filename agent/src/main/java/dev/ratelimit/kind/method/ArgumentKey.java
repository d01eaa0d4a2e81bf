package dev.ratelimit.kind.method;

import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Values;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A key that starts at an argument, {@code this} or the result, as in {@code arg1.customer.id}. */
final class ArgumentKey implements Key {
  /** In place of an argument's index. */
  static final int THIS = -1;

  /** In place of an index, for a key that reads an {@link Outcome}. */
  static final int RESULT = -2;

  final int argument;
  private final String name;
  private final Step[] steps;
  private final Log log;
  private final AtomicBoolean explained = new AtomicBoolean();

  ArgumentKey(String name, int argument, Step[] steps, Log log) {
    this.name = name;
    this.argument = argument;
    this.steps = steps;
    this.log = log;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable String valueIn(Call call) {
    try {
      Object value =
          ValueText.unwrap(
              argument == RESULT ? ((Outcome) call).result() : rootIn((MethodCall) call));
      for (int i = 0; i < steps.length && value != null; i++) {
        Object owner = value;
        value = ValueText.unwrap(steps[i].from(owner));
        if (value == null && !explained.get() && steps[i].isUnknownTo(owner)) {
          explainOnce(owner.getClass().getName() + " has no getter or open field " + steps[i]);
        }
      }
      return value == null ? null : textOf(value);
    } catch (InvocationTargetException thrownByGetter) {
      absorb(thrownByGetter.getTargetException());
    } catch (Throwable thrownByCollectionOrToString) {
      absorb(thrownByCollectionOrToString);
    }
    return null;
  }

  @Override
  public boolean isSecret() {
    return true;
  }

  /** To return nothing is an outcome like any other, so a condition can name it. */
  @Override
  public boolean isAmong(Values values, Call call) {
    String value = valueIn(call);
    boolean isNull =
        value == null
            && argument == RESULT
            && steps.length == 0
            && ((Outcome) call).exception() == null
            && ValueText.unwrap(((Outcome) call).result()) == null;
    return values.contains(isNull ? "null" : value);
  }

  /** Returns the argument's index if the key takes no step from it, and otherwise less than 0. */
  int wholeArgument() {
    return steps.length == 0 ? argument : -1;
  }

  private @Nullable Object rootIn(MethodCall call) {
    if (argument == THIS) {
      return call.receiver;
    }
    if (argument < call.arguments.length) {
      return call.arguments[argument];
    }
    // Until a reload has changed the hook, its calls may come without their method and arguments.
    if (!call.method.isEmpty() && !explained.get()) {
      explainOnce("a call of " + call.method + " has no such argument; the first is arg0");
    }
    return null;
  }

  private @Nullable String textOf(Object value) {
    if (argument == THIS && steps.length == 0) {
      // Here identity is what is meant: one count per instance, whatever its state.
      return ValueText.identityOf(value);
    }
    String text = ValueText.of(value);
    if (text == null && !explained.get()) {
      explainOnce(
          value.getClass().getName()
              + " has no toString or hashCode of its own, so name one of its properties");
    }
    return text;
  }

  private void absorb(Throwable thrown) {
    if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    // The exception's message may quote the value, which may be a secret.
    explainOnce("reading it threw " + thrown.getClass().getName());
  }

  private void explainOnce(String why) {
    if (explained.compareAndSet(false, true)) {
      log.line("the key " + name + " counts as missing: " + why);
    }
  }
}
