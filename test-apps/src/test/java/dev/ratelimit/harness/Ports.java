package dev.ratelimit.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on loopback for servers that cannot pick their own. */
public final class Ports {
  private Ports() {}

  /** Picks from below the range of outgoing connections, which could take a port that lies idle. */
  public static int free() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
      try (ServerSocket free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException taken) {
        // Another will be free.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
