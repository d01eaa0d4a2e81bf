package dev.ratelimit.kind.method;

import dev.ratelimit.rule.Call;
import org.jspecify.annotations.Nullable;

/** A call of a hooked method. */
public final class MethodCall implements Call {
  final String method;
  final @Nullable Object receiver;
  final @Nullable Object[] arguments;

  /**
   * Describes a call.
   *
   * @param method the value of the key {@code method}, as in {@code com.acme.Reports.generate}
   * @param receiver null for a static method
   */
  public MethodCall(String method, @Nullable Object receiver, @Nullable Object[] arguments) {
    this.method = method;
    this.receiver = receiver;
    this.arguments = arguments;
  }
}
