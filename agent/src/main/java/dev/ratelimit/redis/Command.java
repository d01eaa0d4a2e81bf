package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command on its way to a server. */
final class Command {
  final String name;
  final byte[][] arguments;

  /** Gets the reply, or the exception that stands in for one, exactly once. It must not block. */
  final Consumer<@Nullable Object> onReply;

  /** Whether a cluster has sent it to a node that is still importing its slot. */
  boolean asking;

  /** Makes a command of arguments that are bytes already, or else are sent as their text. */
  Command(Consumer<@Nullable Object> onReply, String name, Object... arguments) {
    this.onReply = onReply;
    this.name = name;
    this.arguments = new byte[arguments.length][];
    for (int i = 0; i < arguments.length; i++) {
      Object each = arguments[i];
      this.arguments[i] = each instanceof byte[] ? (byte[]) each : each.toString().getBytes(UTF_8);
    }
  }
}
