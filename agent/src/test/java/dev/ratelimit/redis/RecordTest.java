package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ratelimit.gate.Answer;
import dev.ratelimit.gate.Query;
import dev.ratelimit.limit.Algorithm;
import dev.ratelimit.limit.FixedWindow;
import dev.ratelimit.limit.LeakyBucket;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.limit.SlidingWindow;
import dev.ratelimit.limit.TokenBucket;
import dev.ratelimit.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the script keeps for a key, and how that lasts through changes. */
class RecordTest {
  @RegisterExtension static final Lua LUA = new Lua();

  private static final long SECOND = 1_000_000_000;
  private static final long HOUR = 3600 * SECOND;
  private static final long NOON = 1_767_268_800 * SECOND;
  private static final Limit FIVE = new SlidingWindow(new Rate(5, HOUR), 100);
  private static final Path SAMPLE = Path.of("src/test/resources/dev/ratelimit/redis/format-1.txt");

  @BeforeEach
  void empty() {
    LUA.call("FLUSHALL");
  }

  /** Each algorithm's key asked for 2 of 10/h at noon and for 3 at ten past. */
  @Test
  void opensTheRecordedSampleOfFormat1() throws IOException {
    for (String line : Files.readAllLines(SAMPLE)) {
      String[] words = line.split(" ", -1);
      LUA.call("HSET", words[0], words[1], HexFormat.of().parseHex(words[2]));
    }
    long now = NOON + 660 * SECOND;

    assertThat(List.of(Algorithm.values()))
        .map(each -> LUA.run(now, LUA.take(each.name(), 10, each.of(new Rate(10, HOUR)))))
        .map(answer -> answer.wait / SECOND)
        .containsExactly(3540L, 3540L, 2940L, 1140L, 1356L, 60L);
  }

  @Test
  void aKeysNameShowsNoValueAndNoPattern() {
    assertThat(new String(new KeyNames("a:{b}").record("x*é", "secret"), US_ASCII))
        .matches("ratelimit:1:a%3a%7bb%7d:x%2a%c3%a9:[0-9a-f]{32}");
  }

  @Test
  void aCallTakesFromAllItsRulesOrFromNone() {
    LUA.run(NOON, LUA.take("spent", 5, FIVE));
    Query free = LUA.take("free", 1, FIVE);

    assertThat(LUA.run(NOON, free, LUA.take("spent", 1, FIVE)).granted).isZero();
    assertThat(LUA.passing(NOON, "free", FIVE)).isEqualTo(5);
  }

  @Test
  void callsThatTravelTogetherAreDecidedApartAndInOrder() {
    List<List<Query>> calls =
        List.of(
            List.of(LUA.take("a", 4, FIVE)),
            List.of(LUA.take("b", 5, FIVE), LUA.take("a", 2, FIVE)),
            List.of(LUA.take("b", 5, FIVE), LUA.take("a", 1, FIVE)));

    LUA.runCalls(NOON, calls);

    assertThat(calls).map(call -> call.get(0).answer.granted).containsExactly(4L, 0L, 5L);
  }

  @Test
  void allLimitsOfAListHoldAndTheTightestIsNamed() {
    Limit[] both = {new SlidingWindow(new Rate(3, SECOND), 100), FIVE};

    assertThat(LUA.passing(NOON, "k", both)).isEqualTo(3);
    assertThat(LUA.passing(NOON + SECOND, "k", both)).isEqualTo(2);
    assertThat(LUA.run(NOON + SECOND, LUA.take("k", 1, both)).tightest).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void aChangeOfAlgorithmRefillsNothing(Algorithm first) {
    for (Algorithm second : Algorithm.values()) {
      LUA.run(NOON, LUA.take(second.name(), 5, first.of(new Rate(5, HOUR))));

      assertThat(LUA.passing(NOON + SECOND, second.name(), second.of(new Rate(5, HOUR)))).isZero();
    }
  }

  @Test
  void aChangedLimitHoldsNoPermitOfAWindowBackForLonger() {
    Limit before = new SlidingWindow(new Rate(5, 100 * SECOND), 10);
    Limit after = new SlidingWindow(new Rate(4, 100 * SECOND), 10);
    for (int second : new int[] {0, 9, 12}) {
      LUA.run(NOON + second * SECOND, LUA.take("k", 1, before));
    }

    assertThat(LUA.passing(NOON + 13 * SECOND, "k", after)).isEqualTo(1);
    assertThat(LUA.passing(NOON + 108 * SECOND, "k", after)).isZero();
    assertThat(LUA.passing(NOON + 109 * SECOND, "k", after)).isEqualTo(2);
    assertThat(LUA.passing(NOON + 112 * SECOND, "k", after)).isEqualTo(1);
  }

  @Test
  void whileJvmsDisagreeEachHoldsItsOwnLimitAgainstWhatAllUse() {
    Limit twenty = new TokenBucket(new Rate(20, HOUR), 20);

    LUA.run(NOON, LUA.take("k", 3, twenty));
    assertThat(LUA.passing(NOON, "k", FIVE)).isEqualTo(2);
    assertThat(LUA.passing(NOON, "k", twenty)).isEqualTo(15);
    assertThat(LUA.passing(NOON, "k", FIVE)).isZero();
    assertThat(LUA.passing(NOON, "k", twenty)).isZero();
  }

  @Test
  void aLimitThatNobodyAsksAboutAnyMoreIsDroppedWithItsEntries() {
    Limit log = SlidingWindow.exact(new Rate(50, SECOND));
    for (int call = 0; call < 50; call++) {
      LUA.run(NOON + call * 1000L, LUA.take("k", 1, log));
    }
    LUA.run(NOON + HOUR, LUA.take("k", 1, FIVE));

    assertThat(Reply.list(LUA.call("HKEYS", LUA.record("k"))))
        .map(Reply::text)
        .containsExactlyInAnyOrder("state", "keep");
  }

  @Test
  void aClockThatIsSetBackRefillsNothing() {
    Limit window = new FixedWindow(new Rate(5, HOUR));
    LUA.run(NOON, LUA.take("k", 5, window));

    assertThat(LUA.run(NOON - HOUR, LUA.take("k", 1, window)).wait).isEqualTo(2 * HOUR);
  }

  @Test
  void aWindowEndsByTheServersClockWhateverTheJvmGuesses() {
    Limit window = new FixedWindow(new Rate(5, HOUR));
    LUA.skew = 50 * HOUR + SECOND;
    try {
      LUA.run(NOON + SECOND, LUA.take("k", 5, window));
      assertThat(LUA.run(NOON + SECOND, LUA.take("k", 1, window)).wait).isEqualTo(HOUR - SECOND);
    } finally {
      LUA.skew = 0;
    }
  }

  @Test
  void aRecordOfAnotherTypeOrShapeIsReplaced() {
    LUA.call("SET", LUA.record("text"), "?");
    LUA.call("HSET", LUA.record("short"), "state", "?");

    assertThat(LUA.passing(NOON, "text", FIVE)).isEqualTo(5);
    assertThat(LUA.passing(NOON, "short", FIVE)).isEqualTo(5);
  }

  @Test
  void aBatchTakesOnlyWhatIsFreeAndAPacedOneFiveMilliseconds() {
    Query window = LUA.take("window", 1, FIVE);
    Query paced = LUA.take("paced", 1, new LeakyBucket(new Rate(10_000, SECOND)));
    window.extra = 1000;
    paced.extra = 1000;

    assertThat(LUA.run(NOON, window).granted).isEqualTo(5);
    assertThat(LUA.run(NOON, paced).granted).isEqualTo(50);
  }

  @Test
  void aLostRecordGetsBackTheMostThatAnyJvmKnewAndTheCallsOfEach() {
    Limit hundred = new SlidingWindow(new Rate(100, HOUR), 100);
    for (int known : new int[] {10, 30, 20}) {
      Query report = LUA.take("k", 0, hundred);
      report.at = NOON / 1000;
      report.known[0] = known;
      report.untold[0] = 20;
      LUA.run(NOON + SECOND, report);
    }

    assertThat(LUA.passing(NOON + SECOND, "k", hundred)).isEqualTo(100 - 30 - 3 * 20);
  }

  @Test
  void whatAJvmKnewCountsOnlyWhereTheRecordLacksIt() {
    Answer known = LUA.run(NOON, LUA.take("kept", 3, FIVE));
    LUA.run(NOON, LUA.take("old copy", 1, FIVE));
    for (String key : List.of("kept", "old copy", "lost")) {
      Query report = LUA.take(key, 0, FIVE);
      report.at = known.at;
      report.known[0] = 3;
      report.untold[0] = 1;
      LUA.run(NOON + SECOND, report);
    }

    assertThat(LUA.passing(NOON + SECOND, "kept", FIVE)).isEqualTo(1);
    assertThat(LUA.passing(NOON + SECOND, "old copy", FIVE)).isEqualTo(1);
    assertThat(LUA.passing(NOON + SECOND, "lost", FIVE)).isEqualTo(1);
  }

  @Test
  void aRecordThatMayNotBeReadIsAnErrorAndIsKept() {
    LUA.run(NOON, LUA.take("k", 2, FIVE));
    LUA.call("ACL", "SETUSER", "default", "-hget");
    try {
      assertThatThrownBy(() -> LUA.run(NOON, LUA.take("k", 1, FIVE))).hasMessageContaining("run");
    } finally {
      LUA.call("ACL", "SETUSER", "default", "+hget");
    }

    assertThat(LUA.passing(NOON, "k", FIVE)).isEqualTo(3);
  }

  @Test
  void aRefundFromBeforeAResetFreesNothing() {
    Query old = LUA.take("k", 2, FIVE);
    long takenAt = LUA.run(NOON, old).at;
    LUA.call("DEL", LUA.record("k"));
    LUA.run(NOON + SECOND, LUA.take("k", 5, FIVE));

    LUA.run(NOON + SECOND, old.refund(takenAt, 2));

    assertThat(LUA.passing(NOON + SECOND, "k", FIVE)).isZero();
  }

  @Test
  void aShorterBlockForCountsFromTheStartOfTheBlock() {
    Rule rule = LUA.rule;
    try {
      rule.policies().blockFor = 24 * HOUR;
      LUA.run(NOON, new Query(Query.Action.BLOCK, rule, "k", List.of(FIVE), 24 * HOUR));
      rule.policies().blockFor = HOUR;

      assertThat(LUA.run(NOON + HOUR - SECOND, LUA.take("k", 1, FIVE)).blockedFor)
          .isEqualTo(SECOND);
      assertThat(LUA.passing(NOON + HOUR, "k", FIVE)).isEqualTo(5);
    } finally {
      rule.policies().blockFor = 0;
    }
  }
}
