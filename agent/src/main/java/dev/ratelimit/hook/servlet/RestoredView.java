package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Mirror;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A servlet request whose server may have taken its address and host from forwarding headers. */
final class RestoredView extends ServletView {
  /** Under these names {@link Container#keepHost} notes what the client sent. */
  static final String HOST = "dev.ratelimit.host";

  static final String HOST_HEADER = "dev.ratelimit.host-header";

  private final Supplier<@Nullable Object> socketPeer;
  private final Function<String, @Nullable String> notes;

  RestoredView(
      Mirror mirror,
      Object request,
      Supplier<@Nullable Object> socketPeer,
      Function<String, @Nullable String> notes) {
    super(mirror, request);
    this.socketPeer = socketPeer;
    this.notes = notes;
  }

  @Override
  protected @Nullable String rawHost() {
    String sent = notes.apply(HOST);
    return sent == null ? super.rawHost() : sent;
  }

  @Override
  protected List<String> headers(String name) {
    String sent = name.equalsIgnoreCase("Host") ? notes.apply(HOST_HEADER) : null;
    return sent == null ? super.headers(name) : Collections.singletonList(sent);
  }

  @Override
  protected @Nullable String peer() {
    return addressOf(socketPeer.get());
  }
}
