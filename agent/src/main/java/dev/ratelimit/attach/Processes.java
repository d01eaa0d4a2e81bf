package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.badInput;
import static dev.ratelimit.attach.CommandFailure.failed;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Finds the JVMs that this user may command. */
final class Processes {
  private static final String SEE_PS = "; the command ps lists the JVMs";

  private Processes() {}

  /** Returns that JVM, or fails with what else the id is. */
  static OsProcess jvm(long pid) throws IOException {
    try {
      return linuxJvm(pid);
    } catch (NoSuchFileException e) {
      throw badInput("there is no process " + pid + SEE_PS);
    }
  }

  private static OsProcess linuxJvm(long pid) throws IOException {
    LinuxProcess process = new LinuxProcess(Long.toString(pid));
    if (process.processId() != pid) {
      throw badInput(pid + " is a thread of process " + process.processId() + "; use that id");
    }
    if (process.hasEnded()) {
      throw badInput("process " + pid + " has ended" + SEE_PS);
    }
    long user = new LinuxProcess("self").userId();
    if (user != 0 && user != process.userId()) {
      String owner = process.owner().getName();
      throw failed(
          "process " + pid + " belongs to " + owner + "; run this command as that user or as root");
    }
    if (!process.isJvm()) {
      List<String> words = process.commandLine();
      String name = words.isEmpty() ? "" : " (" + words.get(0) + ")";
      throw badInput("process " + pid + name + " is not a JVM" + SEE_PS);
    }
    return process;
  }
}
