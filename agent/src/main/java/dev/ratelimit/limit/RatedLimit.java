package dev.ratelimit.limit;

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
}
