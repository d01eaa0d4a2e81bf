package dev.ratelimit.control;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;

/** Notices changes to what a path holds. Touching the file, or saving it unchanged, is none. */
final class WatchedFile {
  /** Two writes this close together may leave the same modification time. */
  private static final long TIME_GRAIN_MILLIS = 3_000;

  /** More than any rules file may have: the rest need not be read to know that it is refused. */
  private static final long MOST_BYTES = 16 << 20;

  private static final long UNREADABLE = -1;

  private final Path path;
  private final long firstChecksum;
  private long checksum;
  private List<Object> trustedAttributes = Collections.emptyList();

  WatchedFile(Path path) {
    this.path = path;
    this.checksum = currentChecksum();
    this.firstChecksum = checksum;
  }

  /** Returns whether the content has changed since the last look. */
  boolean lookAgain() {
    long before = checksum;
    checksum = currentChecksum();
    return checksum != before;
  }

  boolean differsFromFirstLook() {
    return checksum != firstChecksum;
  }

  private long currentChecksum() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      List<Object> attributes = Arrays.asList(file.fileKey(), file.size(), file.lastModifiedTime());
      if (attributes.equals(trustedAttributes)) {
        return checksum;
      }
      // Reading a pipe would block, and take its bytes from the parser.
      long read = file.isRegularFile() ? readChecksum() : UNREADABLE;
      long age = Math.abs(System.currentTimeMillis() - file.lastModifiedTime().toMillis());
      trustedAttributes = age > TIME_GRAIN_MILLIS ? attributes : Collections.emptyList();
      return read;
    } catch (IOException missingOrForbidden) {
      trustedAttributes = Collections.emptyList();
      return UNREADABLE;
    }
  }

  private long readChecksum() throws IOException {
    CRC32 crc = new CRC32();
    byte[] buffer = new byte[8192];
    long size = 0;
    try (InputStream in = Files.newInputStream(path)) {
      for (int n = in.read(buffer); n >= 0 && size < MOST_BYTES; n = in.read(buffer)) {
        crc.update(buffer, 0, n);
        size += n;
      }
    }
    return (size << 32) | crc.getValue();
  }
}
