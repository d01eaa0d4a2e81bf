package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.rule.Counting;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator finds a refused key, and resets it by any of its spellings. */
class ResetTest {
  private Bench bench;

  @Test
  void ofACombinedKey() {
    bench = new Bench("r: key = [arg0, arg1], limit = 1/h");
    bench.passing(3, "alice", "x");
    bench.passing(2, "bob", "x");

    for (String text : List.of("arg0=alice", "arg0=alice, arg1=x", counting().show(worst()))) {
      assertThat(reset(text)).isOne();
      assertThat(bench.passing(2, "alice", "x")).isOne();
    }

    assertThat(reset("x")).isZero();
    assertThat(bench.passing(1, "bob", "x")).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {127, 128, 129, 5_000})
  void ofAnyLength(int length) {
    bench = new Bench("r: key = arg0, limit = 1/h");
    String own = "x".repeat(length - 1) + "a";
    String alike = "x".repeat(length - 1) + "b";
    bench.passing(3, own);
    bench.passing(2, alike);

    for (String text :
        List.of(own, "arg0=" + own, counting().reveal(worst()), counting().show(worst()))) {
      assertThat(reset(text)).isOne();
      assertThat(bench.passing(2, own)).isOne();
    }

    assertThat(bench.passing(1, alike)).isZero();
    assertThat(counting().keyOfLeading(own))
        .isEqualTo(counting().keyOf(new MethodCall("a.B.c", null, new Object[] {own})));
  }

  @Test
  void withLongValuesAmongItsParts() {
    bench = new Bench("r: key = [arg0, arg1], limit = 1/h");
    String first = "a, b".repeat(50);
    String second = first + "c";
    bench.passing(1, first, second);

    for (String text : List.of("arg1=" + second, "arg0=" + first + ", arg1=" + second)) {
      assertThat(reset(text)).isOne();
      assertThat(bench.passing(2, first, second)).isOne();
    }

    assertThat(reset("arg0=" + first + ", arg1=other")).isZero();
  }

  @Test
  void thatCallsLack() {
    bench = new Bench("r: key = arg0, limit = 1/h");
    bench.passing(3, "");
    bench.passing(2, "bob");

    assertThat(counting().show(worst())).isEqualTo("(no key)");
    assertThat(reset("(no key)")).isOne();
    assertThat(List.of(bench.passing(2, ""), bench.passing(2, "bob"))).containsExactly(1, 0);
  }

  private int reset(String text) {
    return bench.limiter("r").reset(key -> counting().isMeantBy(key, text));
  }

  private String worst() {
    return bench.limiter("r").tally().mostRefused(1).keySet().iterator().next();
  }

  private Counting counting() {
    return bench.limiter("r").rule().counting();
  }
}
