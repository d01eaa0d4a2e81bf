package dev.ratelimit.redis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Shows that every master takes writes, counts the JVMs, and reads the servers' clock. */
final class Heartbeat {
  /** How long a JVM is counted after its last beat. */
  private static final long LIFE = TimeUnit.SECONDS.toNanos(10);

  /** The numbers below this hash to every slot of a cluster. */
  private static final int TAGS_FOR_EVERY_SLOT = 110_000;

  final Script script = new Script("clock heartbeat");
  private final KeyNames names;
  private final String identity;
  private final Health health;
  private volatile long clockOffset;

  /** Until when the others may not have come back yet, so that a lower count is not believed. */
  private long gatheringUntil;

  Heartbeat(KeyNames names, String identity, Health health) {
    this.names = names;
    this.identity = identity;
    this.health = health;
    this.gatheringUntil = System.nanoTime();
  }

  /** Returns about what the servers' clock says, in nanoseconds since 1970. */
  long serverTime() {
    return System.nanoTime() + clockOffset;
  }

  void expectOthersBack() {
    gatheringUntil = System.nanoTime() + LIFE;
  }

  /** Returns a number that stays the same for as long as no master loses its data. */
  long beat(Servers servers, long patience) throws IOException {
    List<?> values = Arrays.asList(identity, TimeUnit.NANOSECONDS.toMicros(LIFE));
    List<Reply> replies = new ArrayList<>();
    Set<Link> masters = servers.masters();
    for (int tag = 0; !masters.isEmpty() && tag < TAGS_FOR_EVERY_SLOT; tag++) {
      byte[] key = names.instances(tag);
      if (masters.remove(servers.owner(key))) {
        Reply reply = new Reply();
        servers.run(script, Arrays.asList(key, names.mark(tag)), values, reply);
        replies.add(reply);
      }
    }
    int count = System.nanoTime() - gatheringUntil < 0 ? health.counted : 1;
    long marks = 0;
    for (Reply reply : replies) {
      List<?> answer = Reply.list(reply.await(patience));
      count = Math.max(count, ((Long) answer.get(0)).intValue());
      clockOffset = TimeUnit.MICROSECONDS.toNanos((Long) answer.get(1)) - System.nanoTime();
      marks += (Long) answer.get(2);
    }
    health.counted = count;
    return marks;
  }
}
