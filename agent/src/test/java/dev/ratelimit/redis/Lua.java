package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.ratelimit.gate.Answer;
import dev.ratelimit.gate.Query;
import dev.ratelimit.gate.Query.Action;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.rule.Rule;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import redis.clients.jedis.Connection;

/** The deciding script in a real Redis, on a clock that the test sets. */
final class Lua implements BeforeAllCallback, AfterAllCallback {
  private static final Path PROGRAM =
      Path.of(System.getenv("HOME"), ".cache/ratelimit/redis/bin/redis-server");

  /** Stands in for clock.lua. Nothing expires, and the field "keep" says when it would. */
  private static final String CLOCK =
      """
      local serverTime = tonumber(ARGV[#ARGV])
      local function keepFor(key, duration) redis.call('HSET', key, 'keep', duration) end
      """;

  final KeyNames names = new KeyNames("shop");
  final Rule rule = new Rule("login", null, null, List.of(), Rule.UNLIMITED, null, false);

  /** How far the JVM's guess of the server's time is off. */
  long skew;

  private Process server;
  private Connection connection;
  private Object digest;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    Assumptions.assumeTrue(
        Files.exists(PROGRAM) || "true".equals(System.getenv("CI")), "needs redis-server");
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      port = free.getLocalPort();
    }
    server =
        new ProcessBuilder(
                PROGRAM.toString(), "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    Socket socket =
        await()
            .atMost(Duration.ofMinutes(1))
            .ignoreExceptions()
            .until(() -> new Socket(loopback, port), Socket::isConnected);
    connection = new Connection(() -> socket);
    digest = call("SCRIPT", "LOAD", CLOCK + new String(new Script(Script.DECIDING).text, UTF_8));
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (server != null) {
      server.destroyForcibly();
    }
  }

  Object call(String name, Object... arguments) {
    connection.sendCommand(
        () -> name.getBytes(UTF_8), new Command(null, name, arguments).arguments);
    return connection.getOne();
  }

  byte[] record(String key) {
    return names.record(rule.name(), key);
  }

  Query take(String key, long cost, Limit... limits) {
    return new Query(Action.TAKE, rule, key, List.of(limits), cost);
  }

  /** Runs the script for one call at a time in nanoseconds, and returns the first answer. */
  Answer run(long now, Query... queries) {
    runCalls(now, List.of(List.of(queries)));
    return queries[0].answer;
  }

  void runCalls(long now, List<List<Query>> calls) {
    List<Errand> errands =
        calls.stream().map(call -> new Errand(call, null, names, now + skew)).toList();
    List<Query> queries = calls.stream().flatMap(List::stream).toList();
    List<Object> arguments = new ArrayList<>(List.of(digest, queries.size()));
    errands.forEach(errand -> arguments.addAll(List.of(errand.keys)));
    errands.forEach(errand -> arguments.addAll(List.of(errand.arguments)));
    arguments.add(now / 1000);
    Wire.read(ByteBuffer.wrap((byte[]) call("EVALSHA", arguments.toArray())), queries);
  }

  /** Returns how many calls pass at that time before one is refused. */
  int passing(long now, String key, Limit... limits) {
    int passed = 0;
    while (run(now, take(key, 1, limits)).granted > 0) {
      passed++;
    }
    return passed;
  }
}
