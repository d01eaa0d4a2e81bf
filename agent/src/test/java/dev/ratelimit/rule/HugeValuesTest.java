package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** At this size, quadratic work would take hours and recursion would overflow the stack. */
class HugeValuesTest extends RulesFileFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc {}, limit = "%s"                            | İ    | is not a limit
          jdbc {}, limit = 1/s, max-wait = "1%s"           | Σ    | unknown unit
          jdbc {}, limit = 1/s, key = "%s"                 | İ    | unknown key
          limit = 1/s, jdbc.table = "%s."                  | İ    | is no table
          limit = 1/s, jdbc.table = "%sa"                  | a,   | is no table
          limit = 1/s, http-client.host = "%sa"            | a、  | write a list
          limit = 1/s, method = "a.B.c(a%sb)"              | ' '  | give only types
          limit = 1/s, method = "%sb(("                    | a.   | is not of the form
          limit = 1/s, method = "a.B.c(a%s-)"              | []   | give only types
          limit = 1/s, http-client.host = "%s^"            | 1:   | is no host name
          limit = 1/s, http-server {}, when.client-ip = "%s" | 1: | is no IP address
          """)
  void aHugeBadValueGetsItsUsualMessage(String settings, String piece, String message)
      throws Exception {
    assertThat(problems(inRule(settings.formatted(piece.repeat(500_000)))))
        .singleElement()
        .asString()
        .contains(message);
  }

  @Test
  void aHugeValueOfACallIsComparedInAnyLetterCase() {
    Values values = Values.ofCondition();
    values.addIgnoringCase("iς".repeat(500_000));

    assertThat(values.contains("İΣ".repeat(500_000))).isTrue();
  }

  @Test
  void aGlobMayHaveAnyNumberOfStars() {
    Glob glob = Glob.of("*a".repeat(100_000) + "*b*");

    assertThat(glob.matches("a".repeat(1_000_000))).isFalse();
    assertThat(glob.matches("a".repeat(1_000_000) + "b")).isTrue();
  }
}
