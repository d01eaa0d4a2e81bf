package dev.ratelimit.attach;

import com.sun.jna.Library;
import com.sun.jna.Native;
import dev.ratelimit.channel.Mailbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.agent.VirtualMachine.ForHotSpot.Connection;

/** System calls through JNA. */
final class NativePosix implements Posix {
  private static final String UNPACK_TO = "jna.tmpdir";
  private static final int SIGQUIT = 3;

  private final C library = Native.load("c", C.class);

  /** The functions of the C library. */
  public interface C extends Library {
    int kill(int pid, int signal);

    int seteuid(int user);

    int setegid(int group);
  }

  private NativePosix() {}

  /** Left alone, JNA would unpack itself under the home directory, and leave a folder there. */
  static Posix load() {
    Mailbox.temporaryDirectories().stream()
        .filter(Files::isWritable)
        .findFirst()
        .ifPresent(place -> System.getProperties().putIfAbsent(UNPACK_TO, place.toString()));
    return new NativePosix();
  }

  @Override
  public void signal(long pid) throws IOException {
    if (library.kill((int) pid, SIGQUIT) != 0) {
      throw new IOException("it cannot be signalled (errno " + Native.getLastError() + ")");
    }
  }

  @Override
  public Connection connect(Path socket) {
    return new Connection.ForJnaPosixSocket.Factory("", 0, 0, TimeUnit.SECONDS)
        .doConnect(socket.toFile());
  }

  /** If the system refuses, root stays root, whom JVMs accept from Java 11 on. */
  @Override
  public void actAs(long user, long group) {
    library.seteuid(0);
    library.setegid((int) group);
    library.seteuid((int) user);
  }
}
