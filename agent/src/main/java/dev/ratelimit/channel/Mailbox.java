package dev.ratelimit.channel;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/**
 * The agent's end of the control channel: a temporary directory that only the JVM's user and root
 * can enter. That needs no port, and no Unix socket, which Java 8 lacks.
 *
 * <p>The directory is {@code .ratelimit-PID-ANY}. The agent keeps the file {@link #LOCK} in it open
 * and locked, by which a command finds it and tells it from one that a killed JVM has left.
 */
public final class Mailbox {
  public static final String PREFIX = ".ratelimit-";
  public static final String LOCK = "lock";

  private final Path directory;
  private final FileChannel lock;

  private Mailbox(Path directory) throws IOException {
    this.directory = directory;
    this.lock = FileChannel.open(directory.resolve(LOCK), CREATE_NEW, WRITE);
    lock.lock();
  }

  /** Returns where a mailbox may be, in order of preference. */
  public static Set<Path> temporaryDirectories() {
    Set<Path> found = new LinkedHashSet<>();
    String[] names = {
      "/tmp", System.getProperty("java.io.tmpdir"), System.getenv("TMPDIR"), "/var/tmp", "/dev/shm"
    };
    for (String name : names) {
      try {
        if (name != null && Files.isDirectory(Paths.get(name))) {
          found.add(Paths.get(name).toAbsolutePath());
        }
      } catch (InvalidPathException notInThisLocale) {
        // Another may do.
      }
    }
    return found;
  }

  /** Makes a mailbox in the first of these directories that can be written. */
  public static Mailbox open(Set<Path> parents) throws IOException {
    // Not createTempDirectory: its SecureRandom would start the host's security providers.
    String name = PREFIX + OwnProcess.id() + "-" + Long.toHexString(System.nanoTime());
    IOException failure = new IOException("none of " + parents + " can be written");
    for (Path parent : parents) {
      try {
        Mailbox mailbox = new Mailbox(createPrivate(parent.resolve(name)));
        mailbox.removeAbandonedNeighbours(parent);
        return mailbox;
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
    }
    throw failure;
  }

  /** Returns whether the mailbox is still there. Cleaners of temporary files remove old ones. */
  public boolean exists() {
    return Files.exists(directory.resolve(LOCK));
  }

  /** Answers the requests that have come. */
  public void answer(Function<Request, Reply> handler) throws IOException {
    String[] names = directory.toFile().list();
    for (int i = 0; names != null && i < names.length; i++) {
      if (names[i].endsWith(Letters.REQUEST)) {
        Reply reply = handler.apply(Letters.take(directory.resolve(names[i]), Request.class));
        Path file = directory.resolve(names[i].replace(Letters.REQUEST, Letters.REPLY));
        if (lock.isOpen()) {
          Letters.post(Letters.draft(file, reply), file);
        }
      }
    }
  }

  /** Removes the mailbox. */
  public void close() throws IOException {
    lock.close();
    delete(directory);
  }

  private static Path createPrivate(Path directory) throws IOException {
    if (!directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Files.createDirectory(directory); // Windows gives each user a private place.
    }
    return Files.createDirectory(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  private void removeAbandonedNeighbours(Path parent) {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, Mailbox::isNamedAsOne)) {
      for (Path other : all) {
        if (!other.equals(directory) && isAbandoned(other)) {
          delete(other);
        }
      }
    } catch (IOException unlistable) {
      // They do no harm.
    }
  }

  private static boolean isNamedAsOne(Path path) {
    return String.valueOf(path.getFileName()).startsWith(PREFIX);
  }

  private boolean isAbandoned(Path other) {
    try {
      if (!Files.isDirectory(other, NOFOLLOW_LINKS)
          || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(directory))) {
        return false;
      }
      // One that is this young may be about to be locked.
      long age = System.currentTimeMillis() - Files.getLastModifiedTime(other).toMillis();
      return age > 10_000 && !isLocked(other);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Returns whether a live agent has that mailbox. */
  static boolean isLocked(Path mailbox) throws IOException {
    try (FileChannel file = FileChannel.open(mailbox.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
      return file.tryLock() == null;
    } catch (OverlappingFileLockException inThisJvm) {
      return true;
    }
  }

  private static void delete(Path directory) {
    File[] files = directory.toFile().listFiles();
    for (int i = 0; files != null && i < files.length; i++) {
      files[i].delete();
    }
    directory.toFile().delete();
  }
}
