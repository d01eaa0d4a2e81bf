package dev.ratelimit.demo;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The shop's partner: a server on loopback that notes when each call of its API arrives. */
final class PartnerApi implements AutoCloseable {
  private static final int BACKLOG = 128;

  private final List<Long> times = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  PartnerApi() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    server.createContext(
        "/",
        exchange -> {
          if (exchange.getRequestURI().getPath().startsWith("/v1/")) {
            times.add(System.nanoTime() / 1000);
          }
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  Arrivals arrivals() {
    return new Arrivals(List.copyOf(times));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
