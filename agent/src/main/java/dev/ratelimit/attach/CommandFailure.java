package dev.ratelimit.attach;

import dev.ratelimit.channel.Reply;
import java.util.Collections;
import java.util.List;

/** Ends a command with a message for the operator, which names the cause and the way out. */
public final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final transient List<String> lines;

  public CommandFailure(int status, List<String> lines) {
    super(String.join("\n", lines));
    this.status = status;
    this.lines = lines;
  }

  public static CommandFailure failed(String message) {
    return new CommandFailure(Reply.FAILED, Collections.singletonList(message));
  }

  public static CommandFailure badInput(String message) {
    return new CommandFailure(Reply.BAD_INPUT, Collections.singletonList(message));
  }

  public int status() {
    return status;
  }

  /** Returns the message, which may hold anybody's text. */
  public List<String> lines() {
    return lines;
  }
}
