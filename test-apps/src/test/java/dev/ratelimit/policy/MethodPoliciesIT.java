package dev.ratelimit.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.boxoffice.Till;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conditions, outcomes and {@code reject} on method rules. */
@OnJava({8, 25})
class MethodPoliciesIT implements Suite {
  private static final String REFUSED = "threw java.util.concurrent.RejectedExecutionException";

  @Override
  public void application(Launch launch) {
    launch.main(Till.class);
  }

  @Test
  @Rules(
      """
      long = ${define.shut} { when.arg0 = long, reject.return = -7 }
      empty = ${define.shut} { when.arg0 = empty, reject.return = null }
      decimal = ${define.shut} { when.arg0 = decimal, reject.return = 9.90 }
      map = ${define.shut} { when.arg0 = map, reject.return { open = [MONDAY] } }
      flag = ${define.shut} { when.arg0 = flag, reject.return = false }
      """)
  void aRefusedCallReturnsTheValueInTheMethodsOwnType(Jvm till) {
    assertThat(till.ask("count", "long")).isEqualTo("-7");
    assertThat(till.ask("price", "empty")).isEqualTo("Optional.empty");
    assertThat(till.ask("price", "decimal")).isEqualTo("Optional[9.90]");
    assertThat(till.ask("row", "empty")).isEqualTo("OptionalInt.empty");
    assertThat(till.ask("row", "long")).isEqualTo("OptionalInt[-7]");
    assertThat(till.ask("ticket", "empty")).isEqualTo("OptionalLong.empty");
    assertThat(till.ask("ticket", "long")).isEqualTo("OptionalLong[-7]");
    assertThat(till.ask("discount", "empty")).isEqualTo("OptionalDouble.empty");
    assertThat(till.ask("discount", "decimal")).isEqualTo("OptionalDouble[9.9]");
    assertThat(till.ask("days", "map")).isEqualTo("{open=[MONDAY]}");
    assertThat(till.ask("awaitRefund", "flag")).isEqualTo("false");
    assertThat(till.ask("count", "no rule")).isEqualTo("1");
  }

  @Test
  @Rules(
      """
      own = ${define.shut} { when.arg0 = own, reject.throw = com.acme.boxoffice.Till.Closed }
      checked = ${define.shut} { when.arg0 = checked, reject.throw = java.io.EOFException }
      """)
  void aRefusedCallThrowsTheClassThatItsRuleNames(Jvm till) {
    assertThat(till.attempt("count", "own")).isEqualTo("threw com.acme.boxoffice.Till$Closed");
    assertThat(till.attempt("print", "checked"))
        .isEqualTo("threw java.io.EOFException: Rate limit \"checked\" allows no calls");
    assertThat(till.attempt("awaitRefund", "checked"))
        .contains("CompletionException: java.io.EOFException");
  }

  @ParameterizedTest
  @CsvSource({
    "undeclared, does not declare the checked java.io.IOException",
    "absent, finds no class com.acme.Absent",
    "text, many is no long",
    "nothing, null is no long"
  })
  @Rules(
      """
      undeclared = ${define.shut} { when.arg0 = undeclared, reject.throw = java.io.IOException }
      absent = ${define.shut} { when.arg0 = absent, reject.throw = com.acme.Absent }
      text = ${define.shut} { when.arg0 = text, reject.return = many }
      nothing = ${define.shut} { when.arg0 = nothing, reject.return = null }
      """)
  void whatDoesNotFitTheMethodIsLoggedAndRefusedAsUsual(String rule, String why, Jvm till) {
    assertThat(till.attempt("count", rule)).startsWith(REFUSED);

    till.awaitStderr(rule + ": reject does not fit com.acme.boxoffice.Till.count", why);
  }

  @Override
  public String settings() {
    return """
        define.shut {
          limit = "0/s"
          method = [
            com.acme.boxoffice.Till.count, com.acme.boxoffice.Till.price
            com.acme.boxoffice.Till.days, com.acme.boxoffice.Till.print
            com.acme.boxoffice.Till.refund, com.acme.boxoffice.Till.row
            com.acme.boxoffice.Till.ticket, com.acme.boxoffice.Till.discount
          ]
        }
        """;
  }

  @Test
  @Rules(
      """
      lookups {
        method = com.acme.boxoffice.Till.holderOf, key = arg0, limit = 1/h
        count-when = [{ exception = java.lang.IllegalArgumentException }, { result = "null" }]
      }
      """)
  void onlyCallsWithASubtypeOfTheExceptionOrWithTheResultCount(Jvm till) {
    for (String card : List.of("valid", "broken", "unknown")) {
      till.attempt("holderOf", card);
    }

    assertThat(till.ask("holderOf", "valid")).isEqualTo("holder of valid");
    assertThat(till.attempt("holderOf", "broken")).startsWith(REFUSED);
    assertThat(till.attempt("holderOf", "unknown")).startsWith(REFUSED);
    assertThat(till.askInt("runs")).isEqualTo(4);
  }

  @Test
  @Rules("plain { method = com.acme.boxoffice.Till.ring, limit = 1000000/h, concurrency = 1 }")
  void aCallUnderAPlainRuleAllocatesNothing(Jvm till) {
    assertThat(till.askInt("bytesAllocatedByRinging", 500_000)).isLessThan(500_000);

    assertThat(till.attempt("bytesAllocatedByRinging", 500_000)).startsWith(REFUSED);
  }

  @Test
  void aReloadGivesAHookedMethodABreakerAndAFallback(Launch launch) {
    String rule = "rules.cards { method = com.acme.boxoffice.Till.holderOf, limit = 99/h, %s }";
    Jvm till = launch.rules(rule.formatted("")).start();
    till.attempt("holderOf", "broken");

    launch.rules(
        rule.formatted("breaker { min-calls = 1, open-for = 1h }, reject.return = nobody"));

    Eventually.holds(() -> assertThat(till.attempt("holderOf", "broken")).isEqualTo("nobody"));
  }

  @Test
  void aRepeatedResultFollowsItsRuleThroughReloads(Launch launch) {
    String rule = "rules.count { method = com.acme.boxoffice.Till.count, limit = %s }";
    Jvm till = launch.rules(rule.formatted("1/h, reject.return = -7")).start();
    assertThat(Stream.generate(() -> till.ask("count", "")).limit(4))
        .containsExactly("1", "-7", "-7", "-7");

    launch.rules(rule.formatted("1/h, reject.return = -8"));
    Eventually.holds(() -> assertThat(till.ask("count", "")).isEqualTo("-8"));

    launch.rules(rule.formatted("2/h, reject.return = -8"));
    Eventually.holds(() -> assertThat(till.ask("count", "")).isEqualTo("1"));
    assertThat(till.ask("count", "")).isEqualTo("-8");
  }

  @Test
  void aStageIsJudgedWhenItCompletes(Launch launch) {
    String rules =
        """
        rules.charges {
          method = com.acme.boxoffice.Till.charge, key = arg0, limit = 1/h
          count-when { exception = NumberFormatException }
        }
        """;
    Jvm till = launch.rules(rules).start();
    till.ask("charge", "valid");
    till.ask("charge", "broken");
    assertThat(till.ask("isChargeRefused", "valid")).isEqualTo("true");

    till.ask("settle");

    till.ask("charge", "broken");
    assertThat(till.askInt("runs")).isEqualTo(2);
    assertThat(till.ask("isChargeRefused", "valid")).isEqualTo("false");
  }

  @Test
  @Rules(
      """
      batches { method = com.acme.boxoffice.Till.swept, when.thread = "batch-*", limit = 1/h }
      """)
  void aConditionOnTheThreadSparesOtherThreads(Jvm till) {
    till.ask("sweep", "batch-1");

    assertThat(till.attempt("sweep", "batch-2")).startsWith(REFUSED);
    assertThat(till.ask("sweep", "http-1")).isEqualTo("swept");
  }
}
