package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.failed;

import dev.ratelimit.channel.Mailbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.agent.VirtualMachine;

/** A JVM on a system without {@code /proc}, known by its {@link PerfData}. */
final class PortableProcess implements OsProcess {
  private final Path file;
  private final PerfData perfData;

  private PortableProcess(Path file) {
    this.file = file;
    this.perfData = new PerfData(file);
  }

  /** Returns the running JVMs whose files this user can read. */
  static List<OsProcess> all() throws IOException {
    List<OsProcess> found = new ArrayList<>();
    for (Path parent : Mailbox.temporaryDirectories()) {
      for (Path user : Directories.listIfReadable(parent, PerfData.DIRECTORIES)) {
        for (Path file : Directories.listIfReadable(user, "*")) {
          String id = file.getFileName().toString();
          if (id.matches(Processes.ID) && Files.isReadable(file) && runsJava(id)) {
            found.add(new PortableProcess(file));
          }
        }
      }
    }
    return found;
  }

  /** Except on Windows, a killed JVM leaves its file, and another program may get its id. */
  private static boolean runsJava(String id) {
    try {
      return File.separatorChar == '\\'
          || Programs.output("ps", "-o", "comm=", "-p", id).matches("(.*/)?java");
    } catch (IOException noSuchProcess) {
      return false;
    }
  }

  @Override
  public long id() {
    return Long.parseLong(file.getFileName().toString());
  }

  @Override
  public UserPrincipal owner() throws IOException {
    return Files.getOwner(file);
  }

  @Override
  public String application() {
    return perfData.application();
  }

  @Override
  public List<Path> possibleMailboxes() throws IOException {
    return Directories.mailboxes(id(), perfData.options());
  }

  @Override
  public Path inside(Path path) {
    return path;
  }

  @Override
  public boolean mayRead(Path path) {
    return Files.isReadable(path);
  }

  @Override
  public boolean sharesVariable(String name) {
    return false;
  }

  @Override
  public String load(Path jar) throws IOException {
    JvmOptions options = new JvmOptions(perfData.options());
    options.requireAgentsAllowed(id(), perfData);
    if (options.leavesSignalsAlone()) {
      throw failed("JVM " + id() + " runs with -Xrs; " + JvmOptions.AT_LAUNCH);
    }
    VirtualMachine jvm = VirtualMachine.ForHotSpot.attach(Long.toString(id()));
    try {
      jvm.loadAgent(jar.toString(), jar.toString());
      return "";
    } finally {
      jvm.detach();
    }
  }
}
