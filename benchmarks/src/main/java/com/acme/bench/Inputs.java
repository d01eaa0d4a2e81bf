package com.acme.bench;

/** Methods that take long texts. linear.conf limits them. */
public final class Inputs {
  public void keyed(String key) {}

  public void matched(int scale, String text) {}
}
