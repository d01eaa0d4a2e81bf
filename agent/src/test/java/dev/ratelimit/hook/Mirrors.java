package dev.ratelimit.hook;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;

/** Reflection for tests that run without an agent. */
public final class Mirrors {
  private Mirrors() {}

  /** Returns a mirror whose requests to open a module come to nothing. */
  public static Mirror withoutAgent() {
    Class<?>[] types = {Instrumentation.class};
    Object idle = Proxy.newProxyInstance(null, types, (proxy, method, arguments) -> null);
    return new Mirror(new Modules((Instrumentation) idle));
  }
}
