package java.lang;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where hooked methods find the agent. It is defined into {@code java.lang}, the one package that
 * every class loader and module can see, and only JDK types cross it.
 */
public final class RateLimitBridge
    implements BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {
  /** The rules file of the agent that runs in this JVM, so that a second one stands back. */
  public static final AtomicReference<String> OWNER = new AtomicReference<>();

  /** A site that does nothing. A lambda would have the JVM make a class at every start. */
  private static final RateLimitBridge IDLE = new RateLimitBridge();

  private static volatile BiFunction<?, ?, ?>[] sites = new BiFunction<?, ?, ?>[64];
  private static int count;

  private RateLimitBridge() {}

  /** Returns the number under which advice finds {@code site}. */
  public static synchronized int register(BiFunction<?, ?, ?> site) {
    BiFunction<?, ?, ?>[] all = count < sites.length ? sites : Arrays.copyOf(sites, count * 2);
    all[count] = site;
    sites = all;
    return count++;
  }

  /** Lets go of one site. Its number stays taken, in case a class keeps its advice. */
  public static synchronized void retire(int number) {
    BiFunction<?, ?, ?>[] all = sites;
    all[number] = IDLE;
    sites = all;
  }

  /** Has every site do nothing. Their numbers stay taken, in case a class keeps its advice. */
  public static synchronized void clear() {
    BiFunction<?, ?, ?>[] all = new BiFunction<?, ?, ?>[sites.length];
    Arrays.fill(all, IDLE);
    sites = all;
  }

  /** Returns a function from a call's receiver and arguments to what must happen at its exit. */
  @SuppressWarnings("unchecked")
  public static BiFunction<@Nullable Object, Object @Nullable [], @Nullable Object> site(
      int number) {
    return (BiFunction<@Nullable Object, Object @Nullable [], @Nullable Object>) sites[number];
  }

  @Override
  public @Nullable Object apply(@Nullable Object self, @Nullable Object arguments) {
    return null;
  }
}
