package dev.ratelimit.discover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.channel.Reply;
import dev.ratelimit.gate.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
  private final List<Integer> observerCounts = new ArrayList<>();
  private final Discovery discovery =
      new Discovery(Clock.system(), rules -> observerCounts.add(rules.size()));

  @Test
  void aSilentCommandLosesItsWatchAndTheHooksGoWithTheLast() {
    discovery.begin(List.of("killed"));
    discovery.begin(List.of("alive"));
    for (int second = 0; second < 11; second++) {
      discovery.endAbandoned();
      assertThat(discovery.report(List.of("alive")).status).isEqualTo(Reply.DONE);
    }

    assertThat(discovery.report(List.of("killed")).status).isEqualTo(Reply.FAILED);
    assertThat(observerCounts).containsExactly(3);
    discovery.end("alive");
    assertThat(observerCounts).containsExactly(3, 0);
  }

  @Test
  void aNinthWatchIsRefused() {
    for (int i = 0; i < 8; i++) {
      assertThat(discovery.begin(List.of("watch " + i)).status).isEqualTo(Reply.DONE);
    }

    assertThat(discovery.begin(List.of("ninth")).status).isEqualTo(Reply.FAILED);
  }
}
