package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.rule.Digests;

/** The names of what a namespace keeps in Redis. They are part of the stored format. */
final class KeyNames {
  private static final int FORMAT_VERSION = 1;
  private static final int DIGITS = 32;

  private final String prefix;

  KeyNames(String namespace) {
    prefix = "ratelimit:" + FORMAT_VERSION + ":" + escaped(namespace) + ":";
  }

  byte[] record(String rule, String key) {
    String start = prefix + escaped(rule) + ":";
    return (start + Digests.sha256(start + key).substring(0, DIGITS)).getBytes(US_ASCII);
  }

  /** Returns a pattern for SCAN. */
  String everyRecord(String rule) {
    return prefix + escaped(rule) + ":*";
  }

  /** Returns the name of a set of live JVMs. The tag chooses a cluster's shard. */
  byte[] instances(int tag) {
    return (prefix + "jvms{" + tag + "}").getBytes(US_ASCII);
  }

  /** Returns the name of the mark whose loss shows that a shard has lost its data. */
  byte[] mark(int tag) {
    return (prefix + "kept{" + tag + "}").getBytes(US_ASCII);
  }

  /** Leaves nothing that could separate the parts, match as a pattern or choose a shard. */
  private static String escaped(String name) {
    StringBuilder text = new StringBuilder();
    for (byte b : name.getBytes(UTF_8)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || b == '-' || b == '_' || b == '.')) {
        text.append((char) b);
      } else {
        text.append('%').append(Character.forDigit((b >> 4) & 0xF, 16));
        text.append(Character.forDigit(b & 0xF, 16));
      }
    }
    return text.toString();
  }
}
