package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.rule.RedisAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * The one connection to a server, and the thread that does all its I/O. Callers only queue, so no
 * name lookup, handshake or full buffer can hold them. Commands that gather during one round trip
 * go together in the next, in order. Once it has failed, it fails every command.
 */
final class Link {
  private static final int MOST_AT_ONCE = 256;

  final HostAndPort address;
  private final RedisAddress access;
  private final boolean sentinel;
  private final int patienceMillis;
  private final Queue<Command> queued = new ConcurrentLinkedQueue<>();
  private final Queue<Command> sent = new ArrayDeque<>();
  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final Thread thread = Caller.unseenThreads("redis-link").newThread(this::run);
  private volatile @Nullable Exception failure;

  /** For the link's own thread alone. */
  private @Nullable Connection connection;

  private Link(HostAndPort address, RedisAddress access, boolean sentinel, long patience) {
    this.address = address;
    this.access = access;
    this.sentinel = sentinel;
    this.patienceMillis = (int) TimeUnit.NANOSECONDS.toMillis(patience);
  }

  static Link open(HostAndPort address, RedisAddress access, boolean sentinel, long patience) {
    Link link = new Link(address, access, sentinel, patience);
    link.thread.start();
    return link;
  }

  void send(Command command) {
    queued.add(command);
    if (failure != null) {
      failAll(queued);
    } else if (Thread.currentThread() == thread && connection != null) {
      // A reply has led to this command. The server can work on it while that reply is handed out.
      writeAtOnce(connection);
    } else {
      LockSupport.unpark(thread);
    }
  }

  /** Closes the socket beneath any TLS, which never blocks. */
  void close() {
    if (failure == null) {
      failure = new IOException("the connection was closed");
    }
    try {
      socket.close();
    } catch (IOException e) {
      // There is nothing more to be done with it.
    }
    LockSupport.unpark(thread);
  }

  private void run() {
    try {
      Connection connected = connect();
      connection = connected;
      while (failure == null) {
        if (queued.isEmpty()) {
          Thread.interrupted(); // Or an application that interrupts all threads would make it spin.
          LockSupport.park(this);
        } else {
          exchange(connected);
        }
      }
    } catch (IOException | RuntimeException e) {
      failure = e;
    } finally {
      close();
      failAll(sent);
      failAll(queued);
    }
  }

  private Connection connect() throws IOException {
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(patienceMillis);
    socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), patienceMillis);
    Socket ready = access.tls ? Tls.over(socket, address.getHost()) : socket;
    Connection connected = new Connection(() -> ready);
    if (access.password != null) {
      logIn(connected, access.password);
    }
    if (access.database != 0 && !sentinel) {
      connected.sendCommand(Protocol.Command.SELECT, Integer.toString(access.database));
      connected.getOne();
    }
    return connected;
  }

  private void logIn(Connection connected, String password) {
    String[] words =
        access.user == null ? new String[] {password} : new String[] {access.user, password};
    connected.sendCommand(Protocol.Command.AUTH, words);
    try {
      connected.getOne();
    } catch (JedisDataException refused) {
      // Sentinels often have no password though their master has. If they do, they say so next.
      if (!sentinel) {
        throw refused;
      }
    }
  }

  private void exchange(Connection connected) {
    write(connected);
    for (Command next; (next = sent.peek()) != null; ) {
      int replies = next.asking ? 2 : 1;
      Object reply = connected.getMany(replies).get(replies - 1);
      sent.remove().onReply.accept(reply);
    }
  }

  private void writeAtOnce(Connection connected) {
    try {
      write(connected);
      connected.getMany(0); // Jedis has no other public way to flush.
    } catch (RuntimeException e) {
      failure = e;
      close();
    }
  }

  private void write(Connection connected) {
    for (Command next; sent.size() < MOST_AT_ONCE && (next = queued.poll()) != null; ) {
      sent.add(next);
      if (next.asking) {
        connected.sendCommand(Protocol.Command.ASKING);
      }
      byte[] name = next.name.getBytes(US_ASCII);
      connected.sendCommand(() -> name, next.arguments);
    }
  }

  private void failAll(Queue<Command> commands) {
    for (Command next; (next = commands.poll()) != null; ) {
      next.onReply.accept(failure);
    }
  }
}
