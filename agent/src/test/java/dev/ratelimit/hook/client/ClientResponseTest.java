package dev.ratelimit.hook.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientResponseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429 | 120                           | 120
          503 | ' 7 '                         | 7
          500 | 120                           | 0
          429 | -5                            | 0
          429 | soon                          | 0
          429 |                               | 0
          429 | 99999999999999999999999       | 9223372036
          429 | Sun, 06 Nov 1994 08:50:07 GMT | 30
          429 | Sun, 06 Nov 1994 08:00:00 GMT | 0
          429 | 1 Jan 978584801 0:0 +00       | 9223372036
          """)
  void readsRetryAfterByTheServersOwnClock(int status, String retryAfter, long seconds) {
    ClientResponse response =
        new ClientResponse(
            status, name -> name.equals("Date") ? "Sun, 06 Nov 1994 08:49:37 GMT" : retryAfter);

    assertThat(TimeUnit.NANOSECONDS.toSeconds(response.pause())).isEqualTo(seconds);
  }
}
