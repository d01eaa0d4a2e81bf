package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.failed;

import java.io.IOException;
import java.nio.file.Path;
import net.bytebuddy.agent.VirtualMachine.ForHotSpot.Connection;

/** The system calls that attaching needs and that a JRE has no API for. */
interface Posix {
  /** Sends SIGQUIT. */
  void signal(long pid) throws IOException;

  Connection connect(Path socket) throws IOException;

  /** Makes root act as that user, or as itself again, where that can be done. */
  void actAs(long user, long group);

  static Posix find() {
    try {
      return NativePosix.load();
    } catch (LinkageError noNativeCode) {
      if (PlainPosix.isAvailable()) {
        return new PlainPosix();
      }
      throw failed(
          "cannot load the native code that attaches ("
              + noNativeCode.getMessage()
              + "); run this command on Java 16 or later, or give java -Djna.tmpdir=DIRECTORY,"
              + " naming one that is writable and not mounted noexec");
    }
  }
}
