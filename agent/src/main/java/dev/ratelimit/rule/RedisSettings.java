package dev.ratelimit.rule;

import static java.util.stream.Collectors.toList;

import dev.ratelimit.log.Printable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The {@code redis} block. Making one records its problems. */
public final class RedisSettings {
  /** How the servers are arranged. */
  public enum Mode {
    SINGLE,
    CLUSTER,
    SENTINEL
  }

  /** What becomes of calls while Redis cannot be asked. */
  public enum OnFailure {
    LOCAL("each JVM keeps to its share of the shared limits"),
    ALLOW("shared limits let every call through"),
    REJECT("shared limits refuse every call");

    public final String words;

    OnFailure(String words) {
      this.words = words;
    }
  }

  private static final long DEFAULT_TIMEOUT = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long SHORTEST_TIMEOUT = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long LONGEST_TIMEOUT = TimeUnit.MINUTES.toNanos(1);
  private static final int MOST_INSTANCES = 1_000_000;
  private static final int LONGEST_NAME = 200;

  /** The server, the seeds of a cluster or the sentinels. They differ in host and port only. */
  public final List<RedisAddress> addresses;

  public final String namespace;
  public final Mode mode;

  /** The name by which sentinels know the master, and empty in other modes. */
  public final String master;

  /** Nanoseconds. */
  public final long timeout;

  public final OnFailure onFailure;
  public final int instances;

  RedisSettings(Setting block) {
    block.allowOnly(
        Arrays.asList("url", "namespace", "mode", "master", "timeout", "on-failure", "instances"));
    Mode named = block.get("mode").one(text -> choice("mode", text, Mode.values()));
    OnFailure fallback =
        block.get("on-failure").one(text -> choice("on-failure", text, OnFailure.values()));
    Long nanos = block.get("timeout").one(RedisSettings::timeout);
    int port = named == Mode.SENTINEL ? 26_379 : 6_379;
    mode = named == null ? Mode.SINGLE : named;
    addresses = block.get("url").eachVerbatim(text -> RedisAddress.parse(text, port));
    namespace = name(block.get("namespace"));
    master = name(block.get("master"));
    timeout = nanos == null ? DEFAULT_TIMEOUT : nanos;
    onFailure = fallback == null ? OnFailure.LOCAL : fallback;
    instances = (int) block.get("instances").number(MOST_INSTANCES, 1);
    require(block, "url", "as in url = \"redis://HOST:6379\"");
    require(block, "namespace", "a name for the JVMs that share limits, as in namespace = shop");
    if (named != null || !block.get("mode").isPresent()) {
      checkMode(block);
    }
    if (onFailure != OnFailure.LOCAL) {
      block.get("instances").hasNoEffect("unless on-failure is local");
    }
  }

  /** Reads a rule's {@code store}, and returns whether it is Redis. */
  static boolean isStoreOf(Setting rule, boolean hasRedis) {
    Setting store = rule.get("store");
    List<String> stores = Arrays.asList("local", "redis");
    boolean redis = "redis".equals(store.one(text -> Spelling.oneOf("store", text, stores)));
    if (redis && !rule.get("limit").isPresent()) {
      store.hasNoEffect("without a limit, as each JVM has its own concurrency and breaker");
    } else if (redis && !hasRedis) {
      store.problem(
          "store = redis needs a block beside rules:"
              + " redis { url = \"redis://HOST:6379\", namespace = NAME }");
    }
    return redis;
  }

  private void checkMode(Setting block) {
    if (mode == Mode.SENTINEL) {
      require(block, "master", "the name by which the sentinels know it");
    } else {
      block.get("master").hasNoEffect("unless mode is sentinel");
    }
    Setting url = block.get("url");
    if (mode == Mode.SINGLE && addresses.size() > 1) {
      url.problem("several urls need mode = cluster or mode = sentinel");
    } else if (addresses.stream().map(RedisAddress::access).distinct().count() > 1) {
      url.problem("the urls may differ only in host and port");
    } else if (mode == Mode.CLUSTER && addresses.stream().anyMatch(each -> each.database != 0)) {
      url.problem("a cluster has only database 0");
    }
  }

  private static void require(Setting block, String name, String explanation) {
    if (!block.get(name).isPresent()) {
      block.problem("redis needs a " + name + ", " + explanation);
    }
  }

  private static String name(Setting setting) {
    String name = setting.oneVerbatim(text -> text);
    if (name != null && (name.length() > LONGEST_NAME || !Printable.of(name).equals(name))) {
      setting.problem(setting.name() + " is one line of at most " + LONGEST_NAME + " characters");
    }
    return name == null ? "" : name;
  }

  private static long timeout(String text) {
    long nanos = Quantities.duration(text);
    if (nanos < SHORTEST_TIMEOUT || nanos > LONGEST_TIMEOUT) {
      throw new IllegalArgumentException("timeout is from 1ms to 1min, not \"" + text + "\"");
    }
    return nanos;
  }

  private static <T extends Enum<T>> T choice(String setting, String text, T[] values) {
    List<String> names =
        Arrays.stream(values).map(value -> value.name().toLowerCase(Locale.ROOT)).collect(toList());
    return values[names.indexOf(Spelling.oneOf(setting, text, names))];
  }

  /** Returns where Redis is, for an operator. */
  public String where() {
    String first = addresses.get(0) + (addresses.size() > 1 ? " and others" : "");
    return mode == Mode.SENTINEL ? master + " by " + first : first;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RedisSettings && identity().equals(((RedisSettings) other).identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  private List<Object> identity() {
    Object access = addresses.get(0).access();
    return Arrays.asList(
        addresses.toString(), access, namespace, mode, master, timeout, onFailure, instances);
  }
}
