package dev.ratelimit.rule;

import com.typesafe.config.ConfigOrigin;
import org.jspecify.annotations.Nullable;

/** A line of a rules file. Line 0 stands for the file as a whole. */
final class Place {
  final String file;
  final int line;

  Place(String file, int line) {
    this.file = file;
    this.line = line;
  }

  /** Returns where a value is from, unless that is the environment or several files. */
  static Place of(@Nullable ConfigOrigin origin, Place otherwise) {
    if (origin == null || origin.lineNumber() < 1 || origin.description().startsWith("merge of ")) {
      return otherwise;
    }
    return new Place(origin.withLineNumber(-1).description(), origin.lineNumber());
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line;
  }
}
