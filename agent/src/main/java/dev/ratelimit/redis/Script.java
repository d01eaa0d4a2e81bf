package dev.ratelimit.redis;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A Lua script, put together from the files beside this class. */
final class Script {
  /** The files that decide, once an earlier one has told the time. */
  static final String DECIDING = "pace sliding-window fixed-window buckets warm-up record decide";

  final byte[] text;

  /** The name by which servers know it, once one has loaded it. */
  volatile byte[] digest = {};

  Script(String files) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] buffer = new byte[4096];
    for (String file : files.split(" ", -1)) {
      try (InputStream in = Script.class.getResourceAsStream(file + ".lua")) {
        Objects.requireNonNull(in, file);
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          all.write(buffer, 0, count);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    text = all.toByteArray();
  }
}
