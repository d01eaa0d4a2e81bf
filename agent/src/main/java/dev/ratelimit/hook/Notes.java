package dev.ratelimit.hook;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the agent has noted about the application's objects, which it may not add a field to. A note
 * must not refer to its object. Until the first is written, this costs nothing and loads nothing.
 */
public final class Notes<V> {
  private final Consumer<V> whenCollected;
  private volatile @Nullable Cache<Object, V> notes;

  /** Makes notes that vanish with their objects. */
  public Notes() {
    this(note -> {});
  }

  /** Makes notes that are passed to {@code whenCollected} if their object is collected. */
  public Notes(Consumer<V> whenCollected) {
    this.whenCollected = whenCollected;
  }

  public @Nullable V get(Object owner) {
    Cache<Object, V> known = notes;
    return known == null ? null : known.getIfPresent(owner);
  }

  public V getOrAdd(Object owner, Supplier<V> first) {
    V note = get(owner);
    return note != null ? note : map().computeIfAbsent(owner, unused -> first.get());
  }

  /** Returns the note that this one replaces. */
  public @Nullable V put(Object owner, V note) {
    return map().put(owner, note);
  }

  public @Nullable V remove(Object owner) {
    return notes == null ? null : map().remove(owner);
  }

  /** Drops the notes of collected objects, which otherwise waits for the next write. */
  public void tidy() {
    Cache<Object, V> known = notes;
    if (known != null) {
      known.cleanUp();
    }
  }

  private ConcurrentMap<Object, V> map() {
    Cache<Object, V> known = notes;
    return (known != null ? known : create()).asMap();
  }

  private synchronized Cache<Object, V> create() {
    Cache<Object, V> known = notes;
    if (known == null) {
      known =
          Caffeine.newBuilder()
              .weakKeys()
              .executor(Runnable::run)
              .<Object, V>evictionListener(
                  (@Nullable Object owner, @Nullable V note, RemovalCause cause) -> {
                    if (note != null) {
                      whenCollected.accept(note);
                    }
                  })
              .build();
      notes = known;
    }
    return known;
  }
}
