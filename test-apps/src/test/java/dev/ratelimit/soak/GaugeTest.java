package dev.ratelimit.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GaugeTest {
  @ParameterizedTest
  @CsvSource({
    "a warm-up,             1 5 9 9 9 9 9 9 9,  true",
    "one odd sample,        9 9 9 9 9 9 9 99 9, true",
    "a step as is allowed,  9 9 9 7 7 7 9 9 9,  true",
    "a step that is larger, 9 9 9 6 6 6 9 9 9,  false",
    "a steady leak,         1 2 3 4 5 6 7 8 9,  false"
  })
  void tellsGrowthFromNoise(String what, String samples, boolean flat) {
    Gauge gauge = new Gauge(what, 2);
    Stream.of(samples.split(" ")).map(Long::valueOf).forEach(gauge::add);

    assertThat(gauge.isFlat()).as("%s", gauge).isEqualTo(flat);
  }
}
