package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How many permits a call takes: a fixed number, the value of a key, or the call's own size. */
final class Cost {
  static final Cost SIZE = new Cost(0, Collections.emptyList());

  private static final Pattern NUMBER =
      Pattern.compile("\\s*+\\+?\\d++(?:\\.\\d*+)?(?:[eE][+-]?\\d++)?\\s*+");

  /** The cost of every call, or 0 where it varies. */
  final long fixed;

  /** The alternatives, of which the first present gives the cost. */
  private final List<Key> keys;

  private Cost(long fixed, List<Key> keys) {
    this.fixed = fixed;
    this.keys = keys;
  }

  static Cost fixed(long permits) {
    return new Cost(permits, Collections.emptyList());
  }

  static Cost readFrom(List<Key> keys) {
    return new Cost(0, keys);
  }

  long of(Call call) {
    if (fixed > 0) {
      return fixed;
    }
    String text = null;
    for (int i = 0; i < keys.size() && text == null; i++) {
      text = keys.get(i).valueIn(call);
    }
    long permits = keys.isEmpty() ? call.size() : permitsIn(text);
    return Math.max(1, Math.min(Limit.MAX_COST, permits));
  }

  boolean readsCall() {
    return !keys.isEmpty();
  }

  String describe() {
    if (!keys.isEmpty()) {
      return ", each call costing its " + Words.names(keys);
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
