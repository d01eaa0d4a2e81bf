package dev.ratelimit.discover;

import java.util.ArrayList;
import java.util.List;

/** What a JVM did while it was watched. It goes from the agent to the command as JSON. */
public final class Traffic {
  long nanos;
  Section endpoints = new Section();
  Section tables = new Section();
  Section hosts = new Section();

  /** Returns the calls of all kinds. */
  public long calls() {
    return endpoints.calls + tables.calls + hosts.calls;
  }

  /** The calls of one kind. */
  static final class Section {
    long calls;
    long peak;

    /** Whether more subjects were seen than are listed. */
    boolean hasMore;

    List<Entry> busiest = new ArrayList<>();
  }

  /** The calls that concern one {@link Subject}. */
  static final class Entry {
    String verb = "";
    String name = "";
    long calls;

    /** The most calls in one second. */
    long peak;
  }
}
