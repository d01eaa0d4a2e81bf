package dev.ratelimit.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files in a mailbox. Each appears whole, and neither side follows a link that it finds. */
final class Letters {
  static final String REQUEST = ".request";
  static final String REPLY = ".reply";

  private Letters() {}

  /** Writes a file under another name, for {@link #post} to give it its own. */
  static Path draft(Path file, Object content) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".draft");
    return Files.write(draft, new Gson().toJson(content).getBytes(UTF_8), CREATE_NEW);
  }

  static void post(Path draft, Path file) throws IOException {
    Files.move(draft, file, ATOMIC_MOVE);
  }

  /** Reads and deletes a file. */
  static <T> T take(Path file, Class<T> type) throws IOException {
    try (Reader in = new InputStreamReader(Files.newInputStream(file, NOFOLLOW_LINKS), UTF_8)) {
      T content = new Gson().fromJson(in, type);
      if (content == null) {
        throw new IOException(file + " is empty");
      }
      return content;
    } catch (JsonParseException e) {
      throw new IOException(file + " is not what this version writes", e);
    } finally {
      Files.deleteIfExists(file);
    }
  }
}
