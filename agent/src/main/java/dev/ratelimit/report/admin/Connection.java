package dev.ratelimit.report.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** One request and its response, moved on as far as the client allows at each step. */
final class Connection implements Closeable {
  /** A browser sends along the cookies of everything else on localhost. */
  private static final int LONGEST_HEAD = 32 << 10;

  /** The JDK copies all that it is given into a direct buffer, and keeps that for the thread. */
  private static final int LONGEST_WRITE = 64 << 10;

  private static final long LIFETIME = TimeUnit.SECONDS.toNanos(15);

  private final SocketChannel channel;
  private final SelectionKey key;
  private final long openedAt;
  private final ByteBuffer received = ByteBuffer.allocate(LONGEST_HEAD);
  private int scanned;
  private boolean answered;
  private byte[] response = {};
  private int sent;

  Connection(SocketChannel channel, Selector selector, long now) throws IOException {
    this.channel = channel;
    this.openedAt = now;
    this.key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
  }

  /** Does what can be done without waiting. Returns false once the client has closed its side. */
  boolean advance(Function<Request, Response> routes) throws IOException {
    if (!answered) {
      return read(routes);
    }
    if (response.length > 0) {
      write();
      return true;
    }
    // Closing with input unread would reset the connection, and the response might be lost.
    return channel.read(ByteBuffer.wrap(received.array())) >= 0;
  }

  boolean isOverdue(long now) {
    return now - openedAt > LIFETIME;
  }

  long heldBytes() {
    return response.length;
  }

  @Override
  public void close() throws IOException {
    response = new byte[0];
    channel.close();
  }

  private boolean read(Function<Request, Response> routes) throws IOException {
    if (channel.read(received) < 0) {
      return false;
    }
    if (scanToEmptyLine()) {
      Request request = new Request(new String(received.array(), 0, scanned, ISO_8859_1));
      send(routes.apply(request).bytes(!request.method.equals("HEAD")));
    } else if (!received.hasRemaining()) {
      send(Response.text("431 Request Header Fields Too Large", "Too many headers.").bytes(true));
    }
    return true;
  }

  private boolean scanToEmptyLine() {
    byte[] bytes = received.array();
    for (; scanned < received.position(); scanned++) {
      if (scanned >= 2 && bytes[scanned] == '\n') {
        int before = bytes[scanned - 1] == '\r' ? scanned - 2 : scanned - 1;
        if (bytes[before] == '\n') {
          return true;
        }
      }
    }
    return false;
  }

  private void send(byte[] bytes) {
    answered = true;
    response = bytes;
    key.interestOps(SelectionKey.OP_WRITE);
  }

  private void write() throws IOException {
    int length = Math.min(LONGEST_WRITE, response.length - sent);
    sent += channel.write(ByteBuffer.wrap(response, sent, length));
    if (sent == response.length) {
      response = new byte[0];
      channel.shutdownOutput();
      key.interestOps(SelectionKey.OP_READ);
    }
  }
}
