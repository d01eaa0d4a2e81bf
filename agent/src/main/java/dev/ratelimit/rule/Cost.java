package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How many permits a call takes: a fixed number, the value of a key, or the call's own size. */
final class Cost {
  static final Cost SIZE = new Cost(0, null);

  private static final Pattern NUMBER =
      Pattern.compile("\\s*+\\+?\\d++(?:\\.\\d*+)?(?:[eE][+-]?\\d++)?\\s*+");

  /** The cost of every call, or 0 where it varies. */
  final long fixed;

  final @Nullable Key key;

  private Cost(long fixed, @Nullable Key key) {
    this.fixed = fixed;
    this.key = key;
  }

  static Cost fixed(long permits) {
    return new Cost(permits, null);
  }

  static Cost readFrom(Key key) {
    return new Cost(0, key);
  }

  long of(Call call) {
    if (fixed > 0) {
      return fixed;
    }
    long permits = key == null ? call.size() : permitsIn(key.valueIn(call));
    return Math.max(1, Math.min(Limit.MAX_COST, permits));
  }

  String describe() {
    if (key != null) {
      return ", each call costing its " + key.name();
    }
    return fixed > 0 ? ", each call costing " + Words.count(fixed) : "";
  }

  /** Rounds a fraction up. It throws nothing, since a client may choose the text. */
  private static long permitsIn(@Nullable String text) {
    if (text == null) {
      return 1;
    }
    long permits = 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return NUMBER.matcher(text).matches() ? (long) Math.ceil(Double.parseDouble(text)) : 1;
      }
      permits = Math.min(Limit.MAX_COST, permits * 10 + digit);
    }
    return permits;
  }
}
