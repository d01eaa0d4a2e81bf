package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.badInput;
import static dev.ratelimit.attach.CommandFailure.failed;

import dev.ratelimit.channel.OwnProcess;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the JVMs that this user may command. */
public final class Processes {
  static final String ID = "[1-9][0-9]{0,9}";

  private static final String SEE_PS = "; the command ps lists the JVMs";

  private Processes() {}

  /** What {@code ps} shows of a JVM. */
  public static final class Listing {
    public final long pid;
    public final String user;
    public final boolean hasAgent;
    public final String application;

    Listing(OsProcess process) throws IOException {
      this.pid = process.id();
      this.user = process.owner().getName();
      this.hasAgent = new Target(process).hasAgent();
      this.application = process.application();
    }
  }

  /** Returns all but this command's own, by process id. */
  public static List<Listing> list() throws IOException {
    List<Listing> found = new ArrayList<>();
    long self = OwnProcess.id();
    for (OsProcess process : LinuxProcess.isAvailable() ? linuxJvms() : PortableProcess.all()) {
      try {
        if (process.id() != self) {
          found.add(new Listing(process));
        }
      } catch (IOException | CommandFailure endedMeanwhile) {
        // It is left out.
      }
    }
    found.sort(Comparator.comparingLong(jvm -> jvm.pid));
    return found;
  }

  /** Returns that JVM, or fails with what else the id is. */
  static OsProcess jvm(long pid) throws IOException {
    if (!LinuxProcess.isAvailable()) {
      return PortableProcess.all().stream()
          .filter(process -> process.id() == pid)
          .findAny()
          .orElseThrow(() -> badInput("this user has no JVM " + pid + SEE_PS));
    }
    try {
      return linuxJvm(pid);
    } catch (NoSuchFileException e) {
      throw badInput("there is no process " + pid + SEE_PS);
    }
  }

  private static List<OsProcess> linuxJvms() throws IOException {
    List<OsProcess> found = new ArrayList<>();
    for (Path entry : Directories.list(LinuxProcess.PROC, "[1-9]*")) {
      try {
        found.add(linuxJvm(Long.parseLong(entry.getFileName().toString())));
      } catch (IOException | CommandFailure noJvmOfThisUser) {
        // It is left out.
      }
    }
    return found;
  }

  private static OsProcess linuxJvm(long pid) throws IOException {
    LinuxProcess process = new LinuxProcess(Long.toString(pid));
    if (process.id() != pid) {
      throw badInput(pid + " is a thread of process " + process.id() + "; use that id");
    }
    if (process.hasEnded()) {
      throw badInput("process " + pid + " has ended" + SEE_PS);
    }
    long user = LinuxProcess.self().userId();
    if (user != 0 && user != process.userId()) {
      String owner = process.owner().getName();
      throw failed(
          "process " + pid + " belongs to " + owner + "; run this command as that user or as root");
    }
    if (!process.isJvm()) {
      throw badInput("process " + pid + " (" + process.program() + ") is not a JVM" + SEE_PS);
    }
    return process;
  }
}
