package dev.ratelimit.redis;

import dev.ratelimit.io.Streams;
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
    for (String file : files.split(" ", -1)) {
      try (InputStream in = Script.class.getResourceAsStream(file + ".lua")) {
        all.write(Streams.readAllBytes(Objects.requireNonNull(in, file)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    text = all.toByteArray();
  }
}
