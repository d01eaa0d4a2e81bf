package dev.ratelimit.redis;

import dev.ratelimit.log.Log;
import dev.ratelimit.rule.RedisSettings;
import dev.ratelimit.rule.Words;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** How Redis is doing, for the log and for snapshots. The {@link Keeper} alone changes it. */
public final class Health {
  public final RedisSettings settings;
  final LongAdder scriptCalls = new LongAdder();

  /** The JVMs that Redis has last counted, or 0. */
  volatile int counted;

  private final Log log;
  private volatile boolean up;
  private volatile @Nullable String problem;
  private volatile long since = System.currentTimeMillis();
  private final LongAdder outages = new LongAdder();

  /** A count of JVMs that was learnt under earlier settings beats the assumed one. */
  Health(RedisSettings settings, Log log, @Nullable Health before) {
    this.settings = settings;
    this.log = log;
    if (before != null && before.settings.namespace.equals(settings.namespace)) {
      counted = before.counted;
    }
  }

  public boolean isUp() {
    return up;
  }

  /** Returns why Redis cannot be asked, or null if it can or the first attempt is under way. */
  public @Nullable String problem() {
    return problem;
  }

  /** Returns when it went up or down, in milliseconds since 1970. */
  public long since() {
    return since;
  }

  public long outages() {
    return outages.sum();
  }

  public int instances() {
    return counted == 0 ? settings.instances : counted;
  }

  public long scriptCalls() {
    return scriptCalls.sum();
  }

  void connected() {
    long seconds = Math.max(1, TimeUnit.MILLISECONDS.toSeconds(System.currentTimeMillis() - since));
    String away = Words.duration(TimeUnit.SECONDS.toNanos(seconds));
    log.line(
        name()
            + (problem == null
                ? " is connected; limits are shared in namespace " + settings.namespace
                : " is back after " + away + "; limits are shared again"));
    problem = null;
    up = true;
    since = System.currentTimeMillis();
  }

  void failed(String cause) {
    if (problem == null) {
      log.line(name() + " is unavailable (" + cause + "); until it is back, " + fallback());
      since = System.currentTimeMillis();
      outages.increment();
    }
    up = false;
    problem = cause;
  }

  /** Returns what becomes of calls during an outage. */
  public String fallback() {
    boolean divided = settings.onFailure == RedisSettings.OnFailure.LOCAL;
    return settings.onFailure.words + (divided ? " (1/" + instances() + ")" : "");
  }

  private String name() {
    return "Redis at " + settings.where();
  }

  /** Returns what went wrong, in an operator's words. */
  static String cause(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String message = root.getMessage() == null ? root.toString() : root.getMessage();
    if (root instanceof UnknownHostException) {
      return "unknown host " + message;
    }
    if (root instanceof SocketTimeoutException) {
      return "it does not answer";
    }
    if (message.startsWith("Unexpected end of stream")) {
      return "it has closed the connection";
    }
    if (message.startsWith("Connection refused")) {
      return "Connection refused"; // Java 8 says it twice.
    }
    if (message.startsWith("MOVED ")) {
      return "it is a cluster; set mode = cluster";
    }
    // A server that does not know a command, such as AUTH, repeats its arguments.
    return message.replaceFirst("(?s), with args beginning with.*|\\.$", "");
  }
}
