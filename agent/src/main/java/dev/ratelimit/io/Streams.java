package dev.ratelimit.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stands in for methods that {@code InputStream} has from Java 11 on. */
public final class Streams {
  private Streams() {}

  public static byte[] readAllBytes(InputStream in) throws IOException {
    return readNBytes(in, Integer.MAX_VALUE);
  }

  /** Reads until the end, or until it has that many. */
  public static byte[] readNBytes(InputStream in, int most) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] chunk = new byte[8192];
    while (bytes.size() < most) {
      int count = in.read(chunk, 0, Math.min(chunk.length, most - bytes.size()));
      if (count < 0) {
        break;
      }
      bytes.write(chunk, 0, count);
    }
    return bytes.toByteArray();
  }
}
