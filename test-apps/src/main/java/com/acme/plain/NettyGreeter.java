package com.acme.plain;

import com.acme.console.Console;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;

/** Greets from a Netty event loop. */
public final class NettyGreeter {
  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

  public static void main(String[] arguments) throws IOException {
    Console.serve(new NettyGreeter());
    System.exit(0);
  }

  public String greetOnLoop(String name) throws InterruptedException {
    return loop.submit(() -> new Greeter().greet(name)).sync().getNow();
  }
}
