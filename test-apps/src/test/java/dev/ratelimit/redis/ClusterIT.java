package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Ports;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A cluster of three shards. */
@OnJava(17)
class ClusterIT extends FleetSuite {
  private List<Server> shards;

  @BeforeEach
  void startCluster() {
    shards = Stream.generate(this::node).limit(3).toList();
    Stream<String> nodes = shards.stream().map(shard -> "127.0.0.1:" + shard.port);
    shards
        .get(0)
        .cli(Stream.concat(Stream.of("--cluster-yes", "--cluster", "create"), nodes).toArray());
    shards.forEach(ClusterIT::awaitReady);
    write(
        "url = " + shards.get(0).url() + ", mode = cluster" + PATIENT,
        "wide: limit = 10/h",
        "narrow: limit = 3/h");
  }

  private Server node() {
    return server(
        "cluster-enabled yes", "cluster-port " + Ports.free(), "repl-diskless-sync-delay 0");
  }

  private static void awaitReady(Server node) {
    Eventually.holds(() -> assertThat(node.cli("CLUSTER", "INFO")).contains("cluster_state:ok"));
  }

  @Test
  void keysSpreadOverTheShardsAndACallIsStillChargedToAllOrNone() {
    Jvm jvm = fleet(1).get(0);

    for (int i = 0; i < 20; i++) {
      assertThat(jvm.askInt("tryHere", 5, "wide narrow", "customer " + i)).isEqualTo(3);
      assertThat(jvm.askInt("tryHere", 10, "wide", "customer " + i)).isEqualTo(7);
    }

    assertThat(shards).allSatisfy(shard -> assertThat(shard.keys("*:wide:*")).isNotEmpty());
    assertThat(output("reset", jvm.pid(), "wide")).contains("20 keys");
    assertThat(shards).allSatisfy(shard -> assertThat(shard.keys("*:wide:*")).isEmpty());
    assertThat(jvm.askInt("tryHere", 5, "narrow", "customer 1")).isZero();
    assertNoOutage(List.of(jvm));
  }

  @Test
  void aKeyKeepsItsCountWhileItsSlotMovesAndWhenItsShardFailsOver() {
    Jvm jvm = fleet(1).get(0);
    assertThat(passing(jvm, 2, "wide")).isEqualTo(2);
    Server from =
        shards.stream().filter(s -> !s.keys("*:wide:*").isEmpty()).findAny().orElseThrow();
    Server to = shards.get((shards.indexOf(from) + 1) % shards.size());
    String key = from.keys("*:wide:*").get(0);
    String slot = from.cli("CLUSTER", "KEYSLOT", key);
    String target = to.cli("CLUSTER", "MYID");

    to.cli("CLUSTER", "SETSLOT", slot, "IMPORTING", from.cli("CLUSTER", "MYID"));
    from.cli("CLUSTER", "SETSLOT", slot, "MIGRATING", target);
    assertThat(from.cli("MIGRATE", "127.0.0.1", to.port, key, 0, 30_000)).isEqualTo("OK");
    assertThat(passing(jvm, 2, "wide")).isEqualTo(2);
    Stream.of(to, from).forEach(shard -> shard.cli("CLUSTER", "SETSLOT", slot, "NODE", target));
    assertThat(passing(jvm, 2, "wide")).isEqualTo(2);
    assertNoOutage(List.of(jvm));

    Server replica = node();
    to.cli("--cluster", "add-node", "127.0.0.1:" + replica.port, "127.0.0.1:" + to.port);
    Eventually.holds(() -> assertThat(replica.cli("CLUSTER", "REPLICATE", target)).isEqualTo("OK"));
    Eventually.holds(() -> assertThat(replica.keys("*:wide:*")).contains(key));
    awaitReady(replica);
    to.kill();
    assertThat(passing(jvm, 1, "wide")).isOne();
    assertThat(replica.cli("CLUSTER", "FAILOVER", "TAKEOVER")).isEqualTo("OK");

    jvm.awaitStderr("is back");
    assertThat(passing(jvm, 10, "wide")).isEqualTo(3);
  }
}
