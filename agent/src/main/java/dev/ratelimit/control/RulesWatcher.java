package dev.ratelimit.control;

import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.RuleSet;
import dev.ratelimit.rule.RulesFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Reads a rules file, and tells when it or an included one has changed. It polls, because file
 * events miss a swapped symbolic link and do not cross many mounts.
 */
public final class RulesWatcher {
  /** How long a file must stay as it is, so that one that is written slowly is read whole. */
  private static final long SETTLING_TIME = TimeUnit.SECONDS.toNanos(1);

  private final Path file;
  private final List<Kind> kinds;
  private final List<WatchedFile> watched = new ArrayList<>();
  private long lastChange;

  public RulesWatcher(Path file, List<Kind> kinds) {
    this.file = file;
    this.kinds = kinds;
  }

  public Path file() {
    return file;
  }

  /** Reads the file as it is now. Valid or not, only later changes count from then on. */
  public RuleSet read() throws InvalidRulesException {
    watched.clear();
    return RulesFile.read(file, kinds, path -> watched.add(new WatchedFile(path)));
  }

  /** Returns whether the files differ from what was read, and have come to rest. */
  public boolean hasSettledChange(long now) {
    boolean differs = false;
    for (WatchedFile each : watched) {
      if (each.lookAgain()) {
        lastChange = now;
      }
      differs |= each.differsFromFirstLook();
    }
    return differs && now - lastChange >= SETTLING_TIME;
  }
}
