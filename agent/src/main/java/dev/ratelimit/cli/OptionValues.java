package dev.ratelimit.cli;

import dev.ratelimit.attach.CommandFailure;
import java.util.function.Function;

/** Reads options that are written as in a rules file. */
final class OptionValues {
  private OptionValues() {}

  /** Returns the value, or ends the command with the parser's complaint about that option. */
  static <T> T parse(String option, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.badInput(option + ": " + e.getMessage());
    }
  }
}
