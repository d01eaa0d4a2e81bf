package dev.ratelimit.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.channel.Mailbox;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A process as {@code /proc} shows it. */
final class LinuxProcess implements OsProcess {
  static final Path PROC = Paths.get("/proc");

  private final Path directory;
  private final Map<String, String[]> status = new HashMap<>();

  /** Reads the process's status, or throws {@link NoSuchFileException} if there is none. */
  LinuxProcess(String id) throws IOException {
    this.directory = PROC.resolve(id);
    for (String line : Files.readAllLines(directory.resolve("status"), ISO_8859_1)) {
      String[] field = line.split(":\\s*", 2);
      status.put(field[0], field[field.length - 1].trim().split("\\s+", -1));
    }
  }

  static boolean isAvailable() {
    return Files.exists(PROC.resolve("self/status"));
  }

  /** Returns the id of the process, which differs from the one asked for if that is a thread's. */
  long processId() {
    return Long.parseLong(field("Tgid")[0]);
  }

  boolean hasEnded() {
    return field("State")[0].equals("Z");
  }

  long userId() {
    return Long.parseLong(field("Uid")[1]);
  }

  @Override
  public long innerId() {
    String[] ids = status.getOrDefault("NSpid", field("Tgid"));
    return Long.parseLong(ids[ids.length - 1]);
  }

  @Override
  public UserPrincipal owner() throws IOException {
    return Files.getOwner(directory);
  }

  @Override
  public boolean isJvm() throws IOException {
    try {
      return read("maps").contains("/libjvm.so");
    } catch (AccessDeniedException rootInAContainer) {
      return hasThread("VM Thread") || hasPerfData();
    }
  }

  @Override
  public List<String> commandLine() throws IOException {
    String line = read("cmdline");
    return line.isEmpty() ? Collections.emptyList() : Arrays.asList(line.split("\0"));
  }

  @Override
  public List<Path> possibleMailboxes() throws IOException {
    try {
      return openMailboxes();
    } catch (AccessDeniedException rootInAContainer) {
      return Directories.mailboxes(innerId(), commandLine());
    }
  }

  private List<Path> openMailboxes() throws IOException {
    List<Path> found = new ArrayList<>();
    String prefix = "/" + Mailbox.PREFIX + innerId() + "-";
    for (Path descriptor : Directories.list(directory.resolve("fd"), "*")) {
      try {
        Path file = Files.readSymbolicLink(descriptor);
        if (file.endsWith(Mailbox.LOCK) && file.toString().contains(prefix)) {
          // Under chroot alone, the link is spelled as we see it.
          Path lock = Files.exists(inside(file)) ? inside(file) : file;
          found.add(lock.getParent());
        }
      } catch (NoSuchFileException closedMeanwhile) {
        // The lock stays open.
      }
    }
    return found;
  }

  /** Returns how this command reaches what the process knows by that absolute path. */
  Path inside(Path path) {
    return directory.resolve("root").resolve(path.getRoot().relativize(path));
  }

  private boolean hasPerfData() throws IOException {
    return Files.exists(Paths.get("/tmp", "hsperfdata_" + owner().getName(), "" + innerId()));
  }

  private boolean hasThread(String name) throws IOException {
    for (Path task : Directories.list(directory.resolve("task"), "*")) {
      try {
        if (read("task/" + task.getFileName() + "/comm").trim().equals(name)) {
          return true;
        }
      } catch (NoSuchFileException endedMeanwhile) {
        // The JVM's own threads do not end.
      }
    }
    return false;
  }

  private String[] field(String name) {
    return status.getOrDefault(name, new String[] {"0", "0"});
  }

  private String read(String file) throws IOException {
    return new String(Files.readAllBytes(directory.resolve(file)), UTF_8);
  }
}
