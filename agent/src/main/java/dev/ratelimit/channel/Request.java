package dev.ratelimit.channel;

import java.util.Arrays;
import java.util.List;

/** A command for an agent, as JSON in its mailbox. */
public final class Request {
  public final String command;
  public final List<String> arguments;

  /** For Gson, which would otherwise need a module that a trimmed runtime may lack. */
  Request() {
    this("");
  }

  public Request(String command, String... arguments) {
    this.command = command;
    this.arguments = Arrays.asList(arguments);
  }
}
