package com.acme.plain;

import com.acme.console.Console;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.io.IOException;

/** Greets from Netty's threads. */
public final class NettyGreeter {
  public static void main(String[] arguments) throws IOException {
    Console.serve(new NettyGreeter());
    System.exit(0);
  }

  @SuppressWarnings("deprecation") // The one way to a loop that both 4.1 and 4.2 have.
  public String greetOnLoop(String name, int depth) throws InterruptedException {
    return new NioEventLoopGroup(1).submit(() -> greet(name, depth)).sync().getNow();
  }

  public String greetTwiceOnExecutor(String name) throws InterruptedException {
    return new DefaultEventExecutor()
        .submit(() -> new Greeter().greetOften(name, 2) + " greeted")
        .sync()
        .getNow();
  }

  private static String greet(String name, int depth) {
    return depth == 0 ? new Greeter().greet(name) : greet(name, depth - 1);
  }
}
