package dev.ratelimit.report.admin;

import java.util.ArrayList;
import java.util.List;

/** The head of an HTTP/1 request. */
final class Request {
  /** Empty where the text is no such request. */
  final String method;

  final String path;
  private final String[] lines;

  Request(String head) {
    lines = head.split("\r?\n", -1);
    String[] words = lines[0].split(" ", -1);
    boolean valid = words.length == 3 && words[2].startsWith("HTTP/1.");
    method = valid ? words[0] : "";
    path = valid ? words[1].split("\\?", 2)[0] : "";
  }

  /** Returns the value of each header of that name. */
  List<String> headers(String name) {
    String start = name + ":";
    List<String> values = new ArrayList<>();
    for (int i = 1; i < lines.length; i++) {
      if (lines[i].regionMatches(true, 0, start, 0, start.length())) {
        values.add(lines[i].substring(start.length()).trim());
      }
    }
    return values;
  }
}
