package dev.ratelimit.hook;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.log.Faults;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What runs when a hooked method is entered. Whatever goes wrong in it, the call goes through.
 *
 * <p>A site serves many classes and outlives them, so it holds no class and no loader.
 */
public abstract class Site
    implements BiFunction<@Nullable Object, @Nullable Object @Nullable [], @Nullable Object> {
  private static final Object[] NO_ARGUMENTS = {};

  private final Faults faults;
  private final String activity;

  /** The body of a site that needs no class of its own. */
  public interface Entry {
    /** See {@link Site#enter}. */
    @Nullable Object enter(Caller caller, Object self, @Nullable Object[] arguments)
        throws Exception;
  }

  /**
   * Makes a site.
   *
   * @param activity what to call it in the log if it fails, as in {@code limiting a method}
   */
  protected Site(Faults faults, String activity) {
    this.faults = faults;
    this.activity = activity;
  }

  /** Returns a site for instance methods. */
  public static Site of(Faults faults, String activity, Entry entry) {
    return new Site(faults, activity) {
      @Override
      protected @Nullable Object enter(
          Caller caller, @Nullable Object self, @Nullable Object[] arguments) throws Exception {
        return self == null ? null : entry.enter(caller, self, arguments);
      }
    };
  }

  /**
   * Decides on a call. No rule sees what it calls meanwhile.
   *
   * @param arguments what it stores here, the method gets
   * @return null to let the method run; a {@link Visit} or an {@link Exit} to let it run and hear
   *     of its end; a {@code Throwable} to throw in its place; or a {@code Supplier}, which is the
   *     application's own code again, of the result in its place
   */
  protected abstract @Nullable Object enter(
      Caller caller, @Nullable Object self, @Nullable Object[] arguments) throws Exception;

  /** Returns whether the site gates calls for this rule of its hook's kind. */
  public boolean serves(Limiter limiter) {
    return true;
  }

  /**
   * Returns whether the site was made for a rule that is gone, so that no hook returns it again.
   */
  public boolean isObsolete() {
    return false;
  }

  /** Returns false to spare the boxing of arguments and result. A supplier then has no effect. */
  public boolean needsValues() {
    return true;
  }

  @Override
  public @Nullable Object apply(@Nullable Object self, @Nullable Object @Nullable [] arguments) {
    Caller caller = Caller.current();
    if (!caller.beginOwnWork()) {
      return null;
    }
    Visit before = caller.innermost();
    Object answer;
    try {
      @Nullable Object[] values = arguments == null ? NO_ARGUMENTS : arguments;
      answer =
          Privileged.isNeeded()
              ? Privileged.run(() -> enter(caller, self, values))
              : enter(caller, self, values);
    } catch (Throwable fault) {
      caller.unwindTo(before);
      faults.report(activity, fault);
      return null;
    } finally {
      caller.endOwnWork();
    }
    if (answer instanceof Throwable) {
      throw Site.<RuntimeException>undeclared((Throwable) answer);
    }
    boolean runs = answer == null || answer instanceof Visit || answer instanceof Exit;
    return runs || !(answer instanceof Supplier) ? answer : inPlace((Supplier<?>) answer);
  }

  /**
   * Wraps a result for the advice, as a failing test for an interface costs it more than a rule.
   */
  public static Optional<Supplier<?>> inPlace(Supplier<?> result) {
    return Optional.of(result);
  }

  /** Throws a checked exception that the hooked method declares, though this code cannot. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T extends Throwable> T undeclared(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
