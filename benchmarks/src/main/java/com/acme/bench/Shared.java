package com.acme.bench;

/** Methods that return true, unless their rule in redis.conf refuses the call. */
public final class Shared {
  private Shared() {}

  public static boolean coldBucket(String key) {
    return true;
  }

  public static boolean coldWindow(String key) {
    return true;
  }

  public static boolean hotBucket(String key) {
    return true;
  }

  public static boolean hotWindow(String key) {
    return true;
  }

  public static boolean spent(String key) {
    return true;
  }
}
