package dev.ratelimit.channel;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;

/** What the operating system calls this JVM. */
public final class OwnProcess {
  private OwnProcess() {}

  /** Returns the process id, as it is inside the JVM's container. */
  public static long id() throws IOException {
    try {
      Class<?> handle = Class.forName("java.lang.ProcessHandle");
      return (Long) handle.getMethod("pid").invoke(handle.getMethod("current").invoke(null));
    } catch (ReflectiveOperationException java8) {
      // The bean looks up the host's name, so it comes last.
      File self = new File("/proc/self");
      return Long.parseLong(
          self.exists()
              ? self.getCanonicalFile().getName()
              : ManagementFactory.getRuntimeMXBean().getName().replaceFirst("@.*", ""));
    }
  }
}
