package com.acme.workshop;

import com.acme.console.Console;
import java.io.IOException;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;

/** Calls beans through two layers of Spring's proxies. */
public final class Proxies {
  /** What the proxies implement. */
  public interface Billing {
    String quote();

    String charge();

    String refund();
  }

  /** What the proxies stand for. */
  public static class Till implements Billing {
    @Override
    public String quote() {
      return "quoted";
    }

    @Override
    public String charge() {
      return "charged";
    }

    @Override
    public String refund() {
      return "refunded";
    }
  }

  public static void main(String[] arguments) throws IOException {
    Console.serve(new Proxies());
  }

  /** Tells how many of ten calls went through. */
  public int call(String method, boolean subclassing) throws Exception {
    Billing bean = proxy(proxy(new Till(), subclassing), subclassing);
    return Tries.outOfTen(
        method.equals("quote")
            ? bean::quote
            : method.equals("charge") ? bean::charge : bean::refund);
  }

  private static Billing proxy(Billing target, boolean subclassing) {
    ProxyFactory factory = new ProxyFactory(target);
    factory.setProxyTargetClass(subclassing);
    factory.addAdvice((MethodInterceptor) call -> call.proceed());
    return (Billing) factory.getProxy();
  }
}
