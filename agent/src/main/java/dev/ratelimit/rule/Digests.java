package dev.ratelimit.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * Digests key values. The first use starts the JVM's security providers, which the application may
 * want to set up first, so nothing here runs while rules are read.
 */
public final class Digests {
  static final int LENGTH = 64;

  private Digests() {}

  /** Returns the {@link #LENGTH} hexadecimal digits that sha256sum prints for the text. */
  public static String sha256(String text) {
    MessageDigest digest = newDigest();
    digest.update(text.getBytes(UTF_8));
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      // UTF-8 writes half a surrogate pair as '?'. Its own text never has the byte 0xFF.
      if (Character.isBmpCodePoint(text.codePointAt(i)) && Character.isSurrogate(text.charAt(i))) {
        digest.update(
            ByteBuffer.allocate(7).put((byte) 0xFF).putInt(i).putChar(text.charAt(i)).array());
      }
    }
    StringBuilder hex = new StringBuilder(LENGTH);
    for (byte b : digest.digest()) {
      hex.append(Character.forDigit((b >> 4) & 0xF, 16)).append(Character.forDigit(b & 0xF, 16));
    }
    return hex.toString();
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }
}
