package dev.ratelimit.harness;

import java.nio.file.Path;
import java.util.stream.Stream;

/** The packaged jar's {@code simulate}. */
public final class Simulation {
  private Simulation() {}

  /** Runs it on the rules file of a launch, and gives what it printed. */
  public static String of(Launch launch, Object... arguments) {
    Path rules = launch.directory().resolve("rules.conf");
    Object[] words = Stream.concat(Stream.of("simulate", rules), Stream.of(arguments)).toArray();
    return new Operator(launch).run(words).succeeded();
  }
}
