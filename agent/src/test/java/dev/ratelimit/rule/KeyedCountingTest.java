package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.limit.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyedCountingTest {
  @Test
  void aSingleShortValueIsItsOwnKey() {
    String value = "alice";

    assertThat(counting("key = a").keyOf(call("a", value))).isSameAs(value);
  }

  @Test
  void differentCombinationsNeverShareAKey() {
    Counting counting = counting("key = [a, b]");
    List<String> values =
        List.of(
            "", "a", "ab", "bc", "c", "\0", "\0\1a", "\1", "ÿ", "x".repeat(128), "x".repeat(129));
    List<String> keys = new ArrayList<>();
    for (String a : values) {
      values.forEach(b -> keys.add(counting.keyOf(new FakeCall(Map.of("a", a, "b", b), 1))));
    }

    assertThat(keys).doesNotHaveDuplicates();
  }

  @Test
  void aValueCannotSpendTheCountOfAnotherAlternativeOrOfTheFallback() {
    Counting counting = counting("key = \"a or b\"");
    String ofAddress = counting.keyOf(call("fallback", "10.0.0.1"));
    String ofB = counting.keyOf(call("b", "10.0.0.1"));

    assertThat(
            List.of(
                ofAddress,
                ofB,
                counting.keyOf(call("a", "10.0.0.1")),
                counting.keyOf(call("a", ofAddress)),
                counting.keyOf(call("a", ofB))))
        .doesNotHaveDuplicates();
  }

  @Test
  void takesTheFirstAlternativeThatHasAValue() {
    Counting counting = counting("key = \"a or b\"");

    assertThat(counting.keyOf(new FakeCall(Map.of("a", "1", "b", "2"), 1))).isEqualTo("1");
    assertThat(counting.keyOf(new FakeCall(Map.of("a", "", "b", "2"), 1)))
        .isEqualTo(counting.keyOf(call("b", "2")));
    assertThat(counting.keyOf(call("other", "3"))).isEqualTo(Counting.SHARED);
  }

  @Test
  void longValuesStayApartInKeysOfBoundedLength() {
    Counting counting = counting("key = a");
    String start = "x".repeat(100_000);
    List<String> keys =
        List.of("1", "2", "?", "\uD800", "\uD801").stream()
            .map(end -> counting.keyOf(call("a", start + end)))
            .toList();

    assertThat(keys).doesNotHaveDuplicates().allMatch(key -> key.length() < 140);
    assertThat(counting.keyOf(call("a", start + "1"))).isEqualTo(keys.get(0));
  }

  @Test
  void showsSecretsOnlyAsTheStartOfTheirSha256() {
    Counting counting = counting("key = [secret, a]");
    String key = counting.keyOf(new FakeCall(Map.of("secret", "abc", "a", "x\ny"), 1));
    String longKey = counting.keyOf(call("secret", "a".repeat(1_000_000)));

    assertThat(counting.show(key)).isEqualTo("secret=#ba7816bf, a=x\\" + "u000ay");
    assertThat(counting.show(longKey)).isEqualTo("secret=#cdc76e5c, no a");
    assertThat(counting("key = secret").show("abc")).isEqualTo("secret=#ba7816bf");
  }

  @Test
  void showsWhichAlternativeCounted() {
    Counting counting = counting("key = secret");

    assertThat(counting.show(counting.keyOf(call("fallback", "::1")))).isEqualTo("fallback=::1");
  }

  @ParameterizedTest
  @CsvSource({"7, 7", "2.1, 3", "1.0E3, 1000", "0, 1", "-4, 1", "'', 1", "NaN, 1", "5d, 1"})
  void aCostIsAtLeastOne(String value, long cost) {
    assertThat(counting("cost = a").costOf(call("a", value))).isEqualTo(cost);
  }

  @Test
  void aHugeCostDoesNotOverflow() {
    Counting counting = counting("cost = a");

    assertThat(counting.costOf(call("a", "9".repeat(40)))).isEqualTo(Limit.MAX_COST);
    assertThat(counting.costOf(call("a", "1e999"))).isEqualTo(Limit.MAX_COST);
  }

  @Test
  void aCallCostsItsSizeUnlessTheRuleSetsACost() {
    FakeCall batch = new FakeCall(Map.of(), 500);

    assertThat(counting("").costOf(batch)).isEqualTo(500);
    assertThat(counting("cost = 1").costOf(batch)).isEqualTo(1);
    assertThat(counting("cost = a").costOf(batch)).isEqualTo(1);
  }

  @Test
  void tellsWhatItReads() {
    assertThat(counting("cost = 3").readsCall()).isFalse();
    assertThat(counting("cost = a").readsCall()).isTrue();
    assertThat(counting("cost = a").isKeyed()).isFalse();
    assertThat(counting("cost = a").uses("a")).isTrue();
    assertThat(counting("key = [a, \"b or c\"]").uses("c")).isTrue();
    assertThat(counting("key = a").uses("b")).isFalse();
    assertThat(counting("key = a").maxKeys()).isEqualTo(100_000);
    assertThat(counting("key = a, max-keys = 7").maxKeys()).isEqualTo(7);
  }

  private static Counting counting(String settings) {
    Setting rule = Setting.parse(settings);
    Kind kind = new FakeKind();
    Counting counting =
        new CountingReader(kind, Vocabulary.ofCalls(kind, null, List.of(kind))).read(rule);
    assertThat(rule.problems()).isEmpty();
    return counting;
  }

  private static Call call(String key, String value) {
    return new FakeCall(Map.of(key, value), 1);
  }

  private record FakeCall(Map<String, String> values, long size) implements Call {}

  private record FakeKey(String name) implements Key {
    @Override
    public String valueIn(Call call) {
      return ((FakeCall) call).values().get(name);
    }

    @Override
    public boolean isSecret() {
      return name.equals("secret");
    }
  }

  /** Has a key of every name. */
  private static final class FakeKind implements Kind {
    @Override
    public String name() {
      return "fake";
    }

    @Override
    public Match match(Setting value) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Key key(String name, Match match) {
      return new FakeKey(name);
    }

    @Override
    public List<String> keyNames() {
      return List.of();
    }

    @Override
    public Key fallbackKey() {
      return new FakeKey("fallback");
    }

    @Override
    public Waiting defaultWaiting() {
      throw new UnsupportedOperationException();
    }
  }
}
