package dev.ratelimit.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Tells whether a person is looking at an output, so that it may be drawn over. */
final class Terminal {
  static final int STDIN = 0;
  static final int STDOUT = 1;
  static final int STDERR = 2;

  private Terminal() {}

  /** Java itself knows only whether stdin and stdout both are one, so Linux is asked first. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal came with Java 22.
  static boolean isAt(int descriptor) {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      String device = Files.readSymbolicLink(Paths.get("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }
}
