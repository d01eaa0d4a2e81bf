package dev.ratelimit.rule;

import com.typesafe.config.ConfigOrigin;

/** A line of a rules file. */
final class Place {
  final String file;
  final int line;

  Place(String file, int line) {
    this.file = file;
    this.line = line;
  }

  static Place of(ConfigOrigin origin) {
    return new Place(origin.withLineNumber(-1).description(), Math.max(1, origin.lineNumber()));
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
