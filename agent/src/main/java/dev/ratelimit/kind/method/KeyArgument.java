package dev.ratelimit.kind.method;

import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Key;
import org.jspecify.annotations.Nullable;

/** The argument that is a rule's whole key. Reading it runs none of the application's code. */
public final class KeyArgument {
  private final int index;

  private KeyArgument(int index) {
    this.index = index;
  }

  /** Returns null unless the key is an argument itself, as in {@code key = arg0}. */
  public static @Nullable KeyArgument of(Counting counting) {
    Key key = counting.leadingKey();
    int index = key instanceof ArgumentKey ? ((ArgumentKey) key).wholeArgument() : -1;
    return index < 0 ? null : new KeyArgument(index);
  }

  /** Returns what {@link Counting#keyOf} would, or null if that has more to do. */
  public @Nullable String keyIn(@Nullable Object[] arguments) {
    Object value = index < arguments.length ? arguments[index] : null;
    if (value instanceof String) {
      return Counting.isOwnKey((String) value) ? (String) value : null;
    }
    return value instanceof Long || value instanceof Integer ? value.toString() : null;
  }
}
