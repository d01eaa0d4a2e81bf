package com.acme.bench;

/** Methods that do nothing, so that a call of one costs what its rule in rules.conf costs. */
public final class Service {
  public void slidingWindow() {}

  public void tokenBucket() {}

  public void fixedWindow() {}

  public void keyedSlidingWindow(String user) {}

  public void keyedTokenBucket(String user) {}

  public void conditionalWindow(String user) {}

  public void smallSlidingWindow(String user) {}

  public void smallTokenBucket(String user) {}

  public void oncePerDay() {}

  public boolean spentSlidingWindow() {
    return true;
  }

  public boolean spentTokenBucket() {
    return true;
  }

  public void hundredPerSecond() {}

  public void tenThousandPerSecond() {}
}
