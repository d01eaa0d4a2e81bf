package com.acme.bench;

/** Methods that do nothing, so that a call of one costs what its rule in rules.conf costs. */
public final class Service {
  public void slidingWindow() {}

  public void tokenBucket() {}

  public void keyedSlidingWindow(String user) {}

  public void keyedTokenBucket(String user) {}

  public void oncePerDay() {}

  public void hundredPerSecond() {}

  public void tenThousandPerSecond() {}
}
