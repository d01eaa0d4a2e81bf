package dev.ratelimit.report.admin;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.log.Faults;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Serves HTTP on one thread that never waits for a client. Where room is short the oldest
 * connection goes, so idle clients cannot lock out a scraper.
 *
 * <p>The JDK's own server is no option in another's JVM: it starts java.util.logging, fixes the
 * {@code sun.net.httpserver} settings for the application too, and is missing from trimmed
 * runtimes.
 */
final class Listener {
  static final int MOST_CONNECTIONS = 64;
  private static final long MOST_HELD_BYTES = 8 << 20;
  private static final long TICK_MILLIS = 1_000;
  private static final long CLOSING_MILLIS = 5_000;

  private final ServerSocketChannel server;
  private final InetSocketAddress address;
  private final Selector selector;
  private final Faults faults;
  private final Deque<Connection> oldestFirst = new ArrayDeque<>();
  private final Thread thread = Caller.unseenThreads("admin").newThread(this::serve);
  private volatile Routes routes;
  private volatile boolean closed;

  private Listener(ServerSocketChannel server, Selector selector, Routes routes, Faults faults)
      throws IOException {
    this.server = server;
    this.address = (InetSocketAddress) server.getLocalAddress();
    this.selector = selector;
    this.routes = routes;
    this.faults = faults;
  }

  static Listener open(InetSocketAddress address, Routes routes, Faults faults) throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open();
    Selector selector = null;
    try {
      server.bind(address).configureBlocking(false);
      selector = Selector.open();
      server.register(selector, SelectionKey.OP_ACCEPT);
      Listener listener = new Listener(server, selector, routes, faults);
      listener.thread.start();
      return listener;
    } catch (IOException | RuntimeException | Error e) {
      closeQuietly(server);
      if (selector != null) {
        closeQuietly(selector);
      }
      throw e;
    }
  }

  InetSocketAddress address() {
    return address;
  }

  void answerWith(Routes next) {
    routes = next;
  }

  /** Returns when the port is free and the thread has ended. */
  void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void serve() {
    while (!closed) {
      try {
        serveReadyClients();
      } catch (IOException | RuntimeException | Error fault) {
        // Being out of file descriptors, for one, must neither end the thread nor make it spin.
        if (!closed) {
          faults.report("serving the admin port", fault);
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
        }
      }
    }
    oldestFirst.forEach(Listener::closeQuietly);
    closeQuietly(server);
    closeQuietly(selector);
  }

  private void serveReadyClients() throws IOException {
    selector.selectedKeys().clear();
    selector.select(TICK_MILLIS);
    // Left standing, somebody else's interrupt would close the next channel that is used.
    Thread.interrupted();
    for (SelectionKey key : selector.selectedKeys()) {
      if (key.attachment() == null) {
        accept();
      } else if (key.isValid()) {
        advance((Connection) key.attachment());
      }
      makeRoom();
    }
    while (!oldestFirst.isEmpty() && oldestFirst.getFirst().isOverdue(System.nanoTime())) {
      drop(oldestFirst.getFirst());
    }
  }

  private void accept() throws IOException {
    SocketChannel channel = server.accept();
    if (channel != null) {
      try {
        oldestFirst.add(new Connection(channel, selector, System.nanoTime()));
      } catch (IOException clientHasGone) {
        closeQuietly(channel);
      }
    }
  }

  private void advance(Connection connection) {
    try {
      if (!connection.advance(this::answer)) {
        drop(connection);
      }
    } catch (IOException clientHasGone) {
      drop(connection);
    }
  }

  private Response answer(Request request) {
    try {
      return routes.answer(request);
    } catch (RuntimeException | Error fault) {
      faults.report("answering on the admin port", fault);
      return Response.text("500 Internal Server Error", "The agent failed; its log says why.");
    }
  }

  private void makeRoom() {
    while (oldestFirst.size() > MOST_CONNECTIONS
        || (oldestFirst.size() > 1 && heldBytes() > MOST_HELD_BYTES)) {
      drop(oldestFirst.getFirst());
    }
  }

  private long heldBytes() {
    return oldestFirst.stream().mapToLong(Connection::heldBytes).sum();
  }

  private void drop(Connection connection) {
    oldestFirst.remove(connection);
    closeQuietly(connection);
  }

  private static void closeQuietly(Closeable resource) {
    try {
      resource.close();
    } catch (IOException e) {
      // The descriptor is released all the same.
    }
  }
}
