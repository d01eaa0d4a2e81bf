package com.acme.plain;

import com.acme.console.Console;
import java.io.IOException;

/** The smallest application with a method to limit. */
public final class Greeter {
  public static void main(String[] arguments) throws IOException {
    Console.serve(new Greeter());
  }

  public String greet(String name) {
    return "Hello, " + name;
  }

  public String property(String name) {
    return System.getProperty(name);
  }

  public void printError(String line) {
    System.err.println(line);
  }

  public boolean sees(String className) {
    return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
  }
}
