package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealthTest {
  @ParameterizedTest
  @CsvSource({
    "Unexpected end of stream., it has closed the connection",
    "Connection refused (Connection refused), Connection refused",
  })
  void aCauseIsToldInAnOperatorsWords(String message, String told) {
    assertThat(Health.cause(new IOException(new IOException(message)))).isEqualTo(told);
  }
}
