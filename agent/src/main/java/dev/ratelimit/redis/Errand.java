package dev.ratelimit.redis;

import dev.ratelimit.gate.Query;
import java.util.List;

/** The queries of one call, ready for the script. */
final class Errand {
  final List<Query> queries;
  final Runnable whenDone;
  final byte[][] keys;
  final byte[][] arguments;

  Errand(List<Query> queries, Runnable whenDone, KeyNames names, long serverTime) {
    this.queries = queries;
    this.whenDone = whenDone;
    this.keys = new byte[queries.size()][];
    this.arguments = new byte[keys.length][];
    for (int i = 0; i < keys.length; i++) {
      Query query = queries.get(i);
      keys[i] = names.record(query.rule.name(), query.key);
      arguments[i] = Wire.write(query, i == keys.length - 1, serverTime);
    }
  }
}
