package dev.ratelimit.boot;

/**
 * The jar's main class. It stands apart from {@link Launcher}, which as a main class would fail on
 * a runtime without {@code java.instrument} before any command could say what is missing.
 */
public final class Commands {
  private Commands() {}

  /** Runs a command: {@code java -jar ratelimit.jar COMMAND}. */
  public static void main(String[] arguments) throws Exception {
    new AgentClassLoader(Launcher.ownJar())
        .loadClass("dev.ratelimit.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }
}
