package dev.ratelimit.boot;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** The agent's entry points. Each hands over to code behind the private class loader. */
public final class Launcher {
  private Launcher() {}

  /** Starts the agent before {@code main}. */
  public static void premain(@Nullable String rulesFile, Instrumentation instrumentation) {
    try {
      File jar = ownJar();
      if (!runsACommand(jar)) {
        startup(jar)
            .getMethod("launch", String.class, File.class, Instrumentation.class)
            .invoke(null, rulesFile, jar, instrumentation);
      }
    } catch (Throwable fault) {
      report(fault);
    }
  }

  /**
   * Starts the agent in a running JVM.
   *
   * @param jar where to find it. This class may have come from an earlier one, which is gone.
   */
  public static void agentmain(@Nullable String jar, Instrumentation instrumentation) {
    try {
      startup(jar == null || jar.isEmpty() ? ownJar() : new File(jar))
          .getMethod("attach", Instrumentation.class)
          .invoke(null, instrumentation);
    } catch (Throwable fault) {
      report(fault);
    }
  }

  private static Class<?> startup(File jar) throws IOException, ReflectiveOperationException {
    return new AgentClassLoader(jar).loadClass("dev.ratelimit.Startup");
  }

  /** Throwing instead would have the JVM abort with a crash report. */
  private static void report(Throwable fault) {
    Throwable cause = fault instanceof InvocationTargetException ? fault.getCause() : fault;
    String remedy =
        cause instanceof SecurityException
            ? "; the security policy must grant java.security.AllPermission to the agent's jar"
            : "";
    System.err.println("[ratelimit] could not start, so nothing is limited: " + cause + remedy);
  }

  /** JAVA_TOOL_OPTIONS gives the agent to every JVM, also to the one that runs our commands. */
  private static boolean runsACommand(File jar) throws IOException {
    String mainJar = System.getProperty("java.class.path", "").split(File.pathSeparator, -1)[0];
    return System.getProperty("sun.java.command", "").startsWith(mainJar)
        && new File(mainJar).getCanonicalFile().equals(jar.getCanonicalFile());
  }

  /** Returns the jar that this class came from. */
  public static File ownJar() throws URISyntaxException {
    return new File(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
