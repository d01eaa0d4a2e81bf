package dev.ratelimit.channel;

import java.util.Arrays;
import java.util.List;

/** A command for an agent, as JSON in its mailbox. */
public final class Request {
  public final String command;
  public final List<String> arguments;

  public Request(String command, String... arguments) {
    this.command = command;
    this.arguments = Arrays.asList(arguments);
  }
}
