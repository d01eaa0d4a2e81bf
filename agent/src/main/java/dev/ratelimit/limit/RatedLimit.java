package dev.ratelimit.limit;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every algorithm's limit holds. Unless it says otherwise, its capacity is the rate's N. */
abstract class RatedLimit implements Limit {
  final Pace pace;
  private final Rate rate;
  private final String algorithm;

  RatedLimit(Rate rate, String algorithm) {
    this.pace = new Pace(rate);
    this.rate = rate;
    this.algorithm = algorithm;
  }

  @Override
  public Rate rate() {
    return rate;
  }

  @Override
  public String algorithm() {
    return algorithm;
  }

  @Override
  public long capacity() {
    return rate.permits();
  }

  @Override
  public long largestBurst() {
    return capacity();
  }

  @Override
  public long tuning() {
    return 0;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof RatedLimit && identity().equals(((RatedLimit) other).identity());
  }

  @Override
  public final int hashCode() {
    return identity().hashCode();
  }

  private List<Object> identity() {
    return Arrays.asList(algorithm, rate.permits(), rate.periodNanos(), capacity(), tuning());
  }
}
