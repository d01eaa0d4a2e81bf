package dev.ratelimit.channel;

import java.util.Collections;
import java.util.List;

/** An agent's answer to a command, as JSON in its mailbox. */
public final class Reply {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;

  /** The exit status for the command line. */
  public final int status;

  /** Lines for the operator, or one line of JSON where the command returns data. */
  public final List<String> lines;

  /** For Gson, which would otherwise need a module that a trimmed runtime may lack. */
  Reply() {
    this(FAILED, "the agent's reply is empty");
  }

  public Reply(int status, List<String> lines) {
    this.status = status;
    this.lines = lines;
  }

  public Reply(int status, String line) {
    this(status, Collections.singletonList(line));
  }
}
