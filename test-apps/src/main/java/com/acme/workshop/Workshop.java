package com.acme.workshop;

import com.acme.console.Console;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Reaches methods in uncommon ways. Each command tells how many of ten calls went through. */
public final class Workshop {
  /** Has implementations of every sort. */
  public interface Tool {
    String use();

    static String sharpen() {
      return "sharp";
    }
  }

  static class Machine<T> {
    final String name = getClass().getName();

    public T start(T input) {
      return input;
    }
  }

  /** Gets a bridge from the compiler, because it is public and its superclass is not. */
  public static class Lathe extends Machine<String> {}

  static class Drill extends Machine<String> {}

  static class Saw extends Machine<String> {
    @Override
    public String start(String input) {
      return super.start(input);
    }
  }

  interface Rotor {
    String spin();
  }

  static class Motor {
    public String spin() {
      return "spun";
    }
  }

  static class Grinder extends Motor implements Rotor {}

  public static void main(String[] arguments) throws IOException {
    Console.serve(new Workshop());
  }

  public int start(String name) throws Exception {
    Machine<String> machine =
        name.equals("lathe") ? new Lathe() : name.equals("saw") ? new Saw() : new Drill();
    return Tries.outOfTen(() -> machine.start("wood"));
  }

  public int spin(String name) throws Exception {
    Motor motor = name.equals("grinder") ? new Grinder() : new Motor();
    return Tries.outOfTen(motor::spin);
  }

  public int sharpen() throws Exception {
    return Tries.outOfTen(Tool::sharpen);
  }

  public int useLambda() throws Exception {
    Tool lambda = () -> "used";
    return Tries.outOfTen(lambda::use);
  }

  public int useClass() throws Exception {
    Tool hammer =
        new Tool() {
          @Override
          public String use() {
            return "used";
          }
        };
    return Tries.outOfTen(hammer::use);
  }

  public int callByName(String className) throws Exception {
    return Tries.outOfTen(
        Class.forName(className).asSubclass(Callable.class).getConstructor().newInstance());
  }

  public int startProcess(String program) throws Exception {
    return Tries.outOfTen(() -> new ProcessBuilder(program).start().waitFor());
  }

  public int execute(String program) throws Exception {
    return Tries.outOfTen(() -> Runtime.getRuntime().exec(new String[] {program}).waitFor());
  }

  public int measure() throws Exception {
    setUp();
    return Tries.outOfTen(() -> Duration.between(Instant.EPOCH, Instant.EPOCH.plusSeconds(1)));
  }

  public int read() throws Exception {
    setUp();
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(new byte[10]));
    return Tries.outOfTen(
        () -> {
          in.readFully(new byte[1], 0, 1);
          return null;
        });
  }

  public int lock() throws Exception {
    return Tries.outOfTen(this::guarded);
  }

  public String origin(String className) throws ClassNotFoundException {
    return Class.forName(className).getProtectionDomain().getCodeSource().getLocation().getPath();
  }

  private void setUp() {}

  private synchronized boolean guarded() {
    return Thread.holdsLock(this);
  }
}
