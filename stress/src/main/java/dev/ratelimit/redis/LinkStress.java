package dev.ratelimit.redis;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.gate.Rig;
import dev.ratelimit.rule.RedisSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.Z_Result;
import redis.clients.jedis.HostAndPort;

/** Whoever asks Redis hears back exactly once, also while the connection starts or ends. */
public final class LinkStress {
  static final RedisSettings SETTINGS =
      Objects.requireNonNull(
          Rig.file("r { method = \"a.B.c\", limit = 1/h, store = redis }").redis());
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(5);

  private LinkStress() {}

  private static ServerSocket listen() {
    try {
      return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Link linkToEcho() {
    ServerSocket server = listen();
    Thread echo = new Thread(() -> echo(server));
    echo.setDaemon(true);
    echo.start();
    return linkTo(server);
  }

  /** A command is an array of strings, and so is its own reply. */
  private static void echo(ServerSocket server) {
    try (server;
        Socket socket = server.accept()) {
      socket.setTcpNoDelay(true);
      socket.getInputStream().transferTo(socket.getOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Link linkTo(ServerSocket server) {
    return Link.open(addressOf(server), SETTINGS.addresses.get(0), false, PATIENCE);
  }

  private static HostAndPort addressOf(ServerSocket server) {
    return new HostAndPort(server.getInetAddress().getHostAddress(), server.getLocalPort());
  }

  @JCStressTest
  @Outcome(
      id = "a, b",
      expect = ACCEPTABLE,
      desc = "The link's thread woke, and each got its own reply.")
  @State
  public static class SendAgainstSend {
    private static final Link LINK = linkToEcho();

    @Actor
    public void first(LL_Result r) {
      r.r1 = roundTrip("a");
    }

    @Actor
    public void second(LL_Result r) {
      Rig.dawdle();
      r.r2 = roundTrip("b");
    }

    private static String roundTrip(String word) {
      Reply reply = new Reply();
      LINK.send(new Command(reply, "ECHO", word));
      try {
        return Reply.text(Reply.list(reply.await(PATIENCE)).get(1));
      } catch (IOException e) {
        return e.toString();
      }
    }
  }

  /** It sends all through the end of the link's thread, to a port that never answers. */
  @JCStressTest
  @Outcome(id = "0", expect = ACCEPTABLE, desc = "Each command was failed once.")
  @State
  public static class SendAgainstClose {
    private static final ServerSocket DEAF = listen();

    private final CompletableFuture<Link> opened = new CompletableFuture<>();
    private final Semaphore replies = new Semaphore(0);
    private int sent;

    @Actor
    public void openAndClose() {
      Link link = linkTo(DEAF);
      opened.complete(link);
      Rig.dawdle();
      link.close();
    }

    @Actor
    public void send() {
      while (!opened.isDone()) {
        Thread.onSpinWait();
      }
      for (; sent < 200; sent++) {
        opened.join().send(new Command(reply -> replies.release(), "PING"));
      }
    }

    @Arbiter
    public void after(I_Result r) {
      try {
        boolean all = replies.tryAcquire(sent, PATIENCE, TimeUnit.NANOSECONDS);
        r.r1 = replies.availablePermits() - (all ? 0 : sent);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  @JCStressTest
  @Outcome(id = "true", expect = ACCEPTABLE, desc = "The new link was closed with its servers.")
  @State
  public static class OpenAgainstCloseOfServers {
    private static final ServerSocket DEAF = listen();

    private final Servers servers = new Servers(SETTINGS, List.of(addressOf(DEAF)));

    @Actor
    public void open() {
      try {
        servers.locate();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Actor
    public void close() {
      Rig.dawdle();
      servers.close();
    }

    @Arbiter
    public void after(Z_Result r) {
      CompletableFuture<Boolean> failed = new CompletableFuture<>();
      servers.send(new byte[0], reply -> failed.complete(true), "PING");
      r.r1 = failed.completeOnTimeout(false, 1, TimeUnit.SECONDS).join();
    }
  }
}
