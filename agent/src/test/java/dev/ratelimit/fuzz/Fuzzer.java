package dev.ratelimit.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Jazzer calls. It hands each input to one {@link FuzzTarget}. */
public final class Fuzzer {
  private static FuzzTarget target;

  private Fuzzer() {}

  /** Takes the target's class, and the corpus folder to put its seeds in. */
  public static void fuzzerInitialize(String[] arguments) throws Exception {
    Constructor<?> constructor = Class.forName(arguments[0]).getDeclaredConstructor();
    constructor.setAccessible(true);
    target = (FuzzTarget) constructor.newInstance();
    List<String> seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(Path.of(arguments[1], "seed-" + i), seeds.get(i));
      // Instrumenting classes is slow, and would count against the first input's time limit.
      target.check(seeds.get(i));
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    target.check(new String(input, UTF_8));
  }
}
