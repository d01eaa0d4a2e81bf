package com.acme.plain;

import com.acme.console.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;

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

  /** Writes past System.err, whose lock stays free, until a pipe that nobody reads is full. */
  public void fillStderr() throws IOException {
    new FileOutputStream(FileDescriptor.err).write(new byte[4 << 20]);
  }

  /** Tells how many of so many greetings went through. */
  public int greetOften(String name, int times) {
    int greeted = 0;
    for (int i = 0; i < times; i++) {
      try {
        greet(name);
        greeted++;
      } catch (RejectedExecutionException e) {
        // The count that is returned leaves it out.
      }
    }
    return greeted;
  }

  public boolean sees(String className) {
    return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
  }
}
