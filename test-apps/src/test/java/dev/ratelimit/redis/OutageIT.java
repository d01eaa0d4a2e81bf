package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Redis fails under load, and comes back. */
@OnJava(17)
class OutageIT extends FleetSuite {
  private static final String TIMEOUT = ", timeout = 3s";
  private static final String[] RULES = {
    "quota: limit = 100/h",
    "busy: limit = 50/s",
    "untouched: limit = 5/h",
    "fresh: limit = 10/h",
    "blocking: limit = 1/h, block-for = 1d"
  };

  @Test
  void killedAndRestartedEmptyItGivesNoFreshAllowance() {
    Server server = server();
    write("url = " + server.url() + TIMEOUT, RULES);
    survive(server::kill, server::restart);
  }

  @Test
  void restartedFromAnOldSnapshotItGivesNoFreshAllowance() {
    Server server = server();
    write("url = " + server.url() + TIMEOUT, "job: limit = 6/h");
    Jvm jvm = fleet(1).get(0);
    assertThat(passing(jvm, 1, "job")).isOne();
    server.cli("SAVE");
    assertThat(passing(jvm, 3, "job")).isEqualTo(3);

    server.restart();
    jvm.awaitStderr("is back");

    assertThat(passing(jvm, 10, "job")).isEqualTo(2);
  }

  @Test
  void frozenItHoldsUpOnlyTheCallsThatWereUnderWay() {
    Server server = server();
    write("url = " + server.url() + TIMEOUT, RULES);
    survive(server::freeze, server::thaw);
  }

  @Test
  void aScriptThatTimedOutIsNotSentAgain() {
    Server server = server();
    write("url = " + server.url() + TIMEOUT, "job: limit = 10/h");
    Jvm jvm = fleet(1).get(0);

    server.freeze();
    assertThat(passing(jvm, 1, "job")).isOne();
    server.thaw();
    jvm.awaitStderr("is back");

    // The JVM has reported the call, and the thawed server may have run its script as well.
    assertThat(passing(jvm, 10, "job")).isBetween(8, 9);
  }

  @Test
  void aSentinelsFailoverIsFollowed() {
    Server master = server("repl-diskless-sync-delay 0");
    Server replica = server("replicaof 127.0.0.1 " + master.port);
    Eventually.holds(() -> assertThat(replica.cli("INFO")).contains("master_link_status:up"));
    Server sentinel = server("sentinel monitor main 127.0.0.1 " + master.port + " 1");
    String noSentinel = "\"redis://127.0.0.1:" + master.port + "\", ";
    write(
        "url = [" + noSentinel + sentinel.url() + "], mode = sentinel, master = main" + TIMEOUT,
        RULES);

    survive(
        master::kill,
        () -> sentinel.cli("SENTINEL", "SET", "main", "down-after-milliseconds", 1000));

    assertThat(replica.cli("ROLE")).startsWith("master");
  }

  private void survive(Runnable failure, Runnable repair) {
    List<Jvm> fleet = fleet(2);
    Jvm one = fleet.get(0);
    Jvm other = fleet.get(1);
    awaitCounted(fleet);
    List<CompletableFuture<String>> loads =
        fleet.stream().map(jvm -> jvm.begin("load", "busy", "ann")).toList();
    assertThat(passing(one, 20, "quota") + passing(other, 19, "quota")).isEqualTo(39);
    assertThat(passing(one, 2, "blocking")).isOne();
    assertThat(passing(one, 5, "untouched") + passing(one, 1, "quota")).isEqualTo(6);

    failure.run();

    // If each of these calls waited for the timeout, the test would run out of patience.
    assertThat(passing(one, 1000, "quota")).isEqualTo(30);
    assertThat(passing(other, 1000, "quota")).isEqualTo(30);
    one.awaitStderr("is unavailable", "keeps to its share", "(1/2)");

    repair.run();

    fleet.forEach(jvm -> jvm.awaitStderr("is back", "shared again"));
    fleet.forEach(jvm -> assertThat(health(jvm).get("outages").getAsInt()).isOne());
    // Nobody has called for these since, so the one JVM that knew has told Redis unasked.
    assertThat(passing(other, 5, "untouched")).isZero();
    assertThat(other.attempt("work", "blocking", "ann")).contains("blocked");
    assertThat(passing(fleet, 20, "quota")).isZero();
    assertThat(passing(one, 7, "fresh") + passing(other, 7, "fresh")).isEqualTo(10);
    fleet.forEach(jvm -> jvm.ask("rest"));
    assertThat(sum(loads)).isPositive();
    assertThat(one.stderr()).filteredOn(line -> line.contains("Redis at")).hasSize(3);
  }

  @Test
  void downFromTheStartItHoldsNothingUpAndOnFailureDecides() {
    Server server = server();
    server.kill();
    String redis = "url = " + server.url();
    write(redis + ", instances = 8", "job: limit = 5/h", "large: limit = 80/h");
    Jvm jvm = launch.start();

    assertThat(passing(jvm, 100, "job")).isOne();
    assertThat(passing(jvm, 100, "large")).isEqualTo(10);
    jvm.awaitStderr("is unavailable (Connection refused", "(1/8)");
    assertThat(output("status", jvm.pid())).contains("IS UNAVAILABLE", "keeps to its share");
    new Operator(launch)
        .run("reset", jvm.pid(), "job")
        .failed(1, "job is kept in Redis, which is unavailable");

    write(redis + ", on-failure = allow", "job: limit = 6/h");
    jvm.awaitStderr("6/h");
    assertThat(passing(jvm, 100, "job")).isEqualTo(100);

    write(redis + ", on-failure = reject", "job: limit = 1000/h");
    jvm.awaitStderr("1000/h");
    assertThat(jvm.attempt("work", "job", "bob")).contains("cannot reach Redis");
  }

  @Test
  void aReconnectionUndoesNoReset() {
    Server server = server();
    write("url = " + server.url() + PATIENT, "job: limit = 2/h, block-for = 1d");
    Jvm jvm = fleet(1).get(0);
    assertThat(passing(jvm, 3, "job")).isEqualTo(2);
    // This call follows the block on the connection, so Redis has that by now.
    assertThat(jvm.askInt("tryHere", 1, "job", "bob")).isOne();

    server.keys("*:job:*").forEach(key -> server.cli("UNLINK", key));
    server.cli("CLIENT", "KILL", "TYPE", "normal");
    jvm.awaitStderr("is back");

    Eventually.holds(() -> assertThat(passing(jvm, 1, "job")).isOne());
  }

  @Test
  void aServerThatCannotRunTheScriptIsNotTakenToBeUp() {
    Server server = server();
    server.cli("ACL", "SETUSER", "default", "resetkeys", "~*{*}");
    write("url = " + server.url() + PATIENT, "job: limit = 2/h");
    Jvm jvm = launch.start();

    jvm.awaitStderr("is unavailable", "NOPERM");
    assertThat(jvm.stderr()).noneMatch(line -> line.contains("is connected"));

    server.cli("ACL", "SETUSER", "default", "allkeys");
    jvm.awaitStderr("is back");
  }
}
