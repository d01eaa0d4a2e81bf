package com.acme.plain;

import java.io.IOException;
import java.util.logging.LogManager;

/** Chooses its log manager in main, as WildFly does. That fails if logging has been used before. */
public final class OwnLogging {
  private OwnLogging() {}

  /** The manager that the application wants. */
  public static final class Manager extends LogManager {}

  public static void main(String[] arguments) throws IOException {
    new Greeter().greet("early bird");
    System.setProperty("java.util.logging.manager", Manager.class.getName());
    System.out.println(LogManager.getLogManager().getClass().getName());
  }
}
