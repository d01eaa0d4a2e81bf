package dev.ratelimit.control;

import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;

/** Says which rules file a JVM was launched with. */
public final class RulesLocation {
  private RulesLocation() {}

  /** Returns the first that is given of: agent option, property, variable, file beside the jar. */
  public static Path find(@Nullable String agentOption, File jar) {
    String[] given = {
      agentOption, System.getProperty("ratelimit.config"), System.getenv("RATELIMIT_CONFIG")
    };
    for (String name : given) {
      if (name != null && !name.isEmpty()) {
        return Paths.get(name);
      }
    }
    return jar.toPath().resolveSibling("ratelimit.conf");
  }
}
