package dev.ratelimit.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What HotSpot says about itself in {@code hsperfdata_USER/PID}. Only a JDK has a reader. */
final class PerfData {
  static final String DIRECTORIES = "hsperfdata_*";

  private static final int MAGIC = 0xcafec0c0;
  private static final int MOST_BYTES = 2 << 20;

  private final Map<String, String> texts = new HashMap<>();

  /** Reads that file. Where it is missing or damaged, nothing is known. */
  PerfData(Path file) {
    try {
      if (Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) <= MOST_BYTES) {
        readTexts(Files.readAllBytes(file));
      }
    } catch (IOException | IndexOutOfBoundsException unusable) {
      texts.clear();
    }
  }

  boolean refusesAttach() {
    return text("sun.rt.jvmCapabilities").startsWith("0");
  }

  /** Returns the JVM's options, wherever they were given. */
  List<String> options() {
    return Arrays.asList((text("java.rt.vmFlags") + " " + text("java.rt.vmArgs")).split(" "));
  }

  String application() {
    return text("sun.rt.javaCommand").split(" ", 2)[0];
  }

  private String text(String name) {
    return texts.getOrDefault(name, "");
  }

  private void readTexts(byte[] bytes) {
    ByteBuffer data = ByteBuffer.wrap(bytes);
    if (data.getInt(0) != MAGIC) {
      return;
    }
    data.order(data.get(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    int entry = data.getInt(24);
    for (int left = data.getInt(28); left > 0 && data.getInt(entry) > 0; left--) {
      if (data.get(entry + 12) == 'B') {
        int name = entry + data.getInt(entry + 4);
        int value = entry + data.getInt(entry + 16);
        texts.put(textAt(bytes, name), textAt(bytes, value));
      }
      entry += data.getInt(entry);
    }
  }

  private static String textAt(byte[] bytes, int start) {
    int end = start;
    while (bytes[end] != 0) {
      end++;
    }
    return new String(bytes, start, end - start, UTF_8);
  }
}
