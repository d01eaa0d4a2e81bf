package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.failed;
import static dev.ratelimit.attach.JvmOptions.AT_LAUNCH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import net.bytebuddy.agent.VirtualMachine.ForHotSpot.Connection;

/**
 * Has a HotSpot JVM load an agent. The JVM opens a socket in its {@code /tmp} when it gets SIGQUIT
 * and finds a certain file there. That signal ends a process that does not expect it, and makes a
 * JVM that will not attach print its threads, so all that can be checked is checked before.
 */
final class LinuxAttach {
  private static final Path TMP = Paths.get("/tmp");
  private static final int PATIENCE_SECONDS = 30;

  /** The JVM reads no longer an argument, and the jar's path is in it twice. */
  private static final int LONGEST_JAR_PATH = 500;

  private final LinuxProcess process;
  private final String jvm;
  private final Path socket;

  LinuxAttach(LinuxProcess process) {
    this.process = process;
    this.jvm = "JVM " + process.id();
    this.socket = process.inside(TMP.resolve(".java_pid" + process.innerId()));
  }

  /** Returns the JVM's answer. Versions word it differently, so it only serves to explain. */
  String load(Path jar) throws IOException {
    boolean listens = Files.exists(socket, NOFOLLOW_LINKS);
    check(listens);
    boolean needsCopy = !isUsableInside(jar);
    byte[] content = needsCopy ? Files.readAllBytes(jar) : new byte[0];
    LinuxProcess self = LinuxProcess.self();
    Posix posix = Posix.find();
    // Java 8 listens to its own user alone, and root should not write where another user can.
    if (self.userId() == 0) {
      posix.actAs(process.userId(), process.groupId());
    }
    try {
      if (!listens) {
        wake(posix);
      }
      return needsCopy ? loadCopy(content, posix) : request(jar, posix);
    } finally {
      if (self.userId() == 0) {
        posix.actAs(0, self.groupId());
      }
    }
  }

  private void check(boolean listens) throws IOException {
    JvmOptions options = process.options();
    options.requireAgentsAllowed(process.id(), process.perfData());
    if (process.library("libj9vm") != null) {
      throw failed(jvm + " is OpenJ9, and attach works only with HotSpot; " + AT_LAUNCH);
    }
    Path library = process.library("libjvm.so");
    Path engine = library == null ? null : process.inside(library);
    if (engine != null
        && Files.exists(engine)
        && !Files.exists(engine.resolveSibling("../libinstrument.so"))) {
      throw failed(
          jvm + " lacks the module java.instrument; add it to jlink's --add-modules, and restart");
    }
    if (process.isStopped()) {
      throw failed(jvm + " is stopped; let it go on with: kill -CONT " + process.id());
    }
    LinuxProcess self = LinuxProcess.self();
    if (self.userId() != 0 && self.groupId() != process.groupId()) {
      throw failed(
          jvm + " runs in group " + process.groupId() + "; run this in that group, or as root");
    }
    if (listens && !Files.getOwner(socket, NOFOLLOW_LINKS).equals(process.owner())) {
      throw failed(socket + " does not belong to the user of " + jvm + "; remove it");
    }
    if (!listens && options.leavesSignalsAlone()) {
      throw failed(
          jvm + " runs with -Xrs and has lost its socket " + socket + " for good; " + AT_LAUNCH);
    }
    if (!listens && !process.catchesQuit()) {
      throw failed(
          jvm + " would be ended by the signal that attaches; if it is starting, try again");
    }
  }

  /** Returns whether the JVM finds this very jar by its path. */
  private boolean isUsableInside(Path jar) throws IOException {
    Path inside = process.inside(jar);
    String name = jar.toString();
    // The JVM's locale may lack other characters, and it takes = for the end of the path.
    if (!name.matches("[ -<>-~]{1," + LONGEST_JAR_PATH + "}")
        || !Files.exists(inside)
        || !Files.isSameFile(jar, inside)) {
      return false;
    }
    if (!process.mayRead(jar)) {
      throw failed(Target.unreadable(process, jar));
    }
    return true;
  }

  private void wake(Posix posix) throws IOException {
    Path trigger = process.inside(TMP.resolve(".attach_pid" + process.innerId()));
    try {
      Files.createFile(trigger);
    } catch (FileAlreadyExistsException e) {
      if (!Files.getOwner(trigger, NOFOLLOW_LINKS).equals(process.owner())) {
        throw failed(trigger + " does not belong to the user of " + jvm + "; remove it");
      }
    } catch (FileSystemException e) {
      throw failed(
          jvm + " cannot write to /tmp, where attach needs a socket; mount one, or " + AT_LAUNCH);
    }
    try {
      posix.signal(process.id());
      awaitSocket();
    } finally {
      Files.deleteIfExists(trigger);
    }
  }

  private void awaitSocket() throws IOException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!Files.exists(socket)) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("it has opened no socket in " + PATIENCE_SECONDS + "s");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
  }

  /** The agent keeps its jar open, so the copy need not stay. */
  private String loadCopy(byte[] jar, Posix posix) throws IOException {
    Path name = TMP.resolve("ratelimit-" + Long.toHexString(System.nanoTime()) + ".jar");
    Path copy = process.inside(name);
    try {
      Files.write(copy, jar, CREATE_NEW);
      if (!process.mayRead(name)) {
        Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("r--r--r--"));
      }
      return request(name, posix);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  private String request(Path jar, Posix posix) throws IOException {
    try (Connection connection = posix.connect(socket);
        Connection.Response response =
            connection.execute("1", "load", "instrument", "false", jar + "=" + jar)) {
      ByteArrayOutputStream answer = new ByteArrayOutputStream();
      byte[] chunk = new byte[4096];
      for (int n; answer.size() < chunk.length && (n = response.read(chunk)) >= 0; ) {
        answer.write(chunk, 0, n);
      }
      return new String(answer.toByteArray(), UTF_8);
    }
  }
}
