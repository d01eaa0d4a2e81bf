package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.List;

/** What is wrong with a rules file. */
final class Problems {
  private final List<String> lines = new ArrayList<>();

  void add(Place place, String message) {
    lines.add(place + ": " + message);
  }

  List<String> lines() {
    return lines;
  }
}
