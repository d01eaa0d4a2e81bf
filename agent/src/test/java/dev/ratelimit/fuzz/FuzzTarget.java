package dev.ratelimit.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Properties that a parser has for any text. scripts/fuzz finds each class named *FuzzTest, and the
 * ordinary test run checks its seeds.
 */
public abstract class FuzzTarget {
  /** Returns the inputs that the fuzzer starts from. */
  protected abstract List<String> seeds() throws Exception;

  /** Throws if a property does not hold. */
  protected abstract void check(String input) throws Exception;

  @TestFactory
  Stream<DynamicTest> holdsForItsSeeds() throws Exception {
    List<String> seeds = seeds();
    assertThat(seeds).isNotEmpty();
    return IntStream.range(0, seeds.size())
        .mapToObj(i -> DynamicTest.dynamicTest("seed " + i, () -> check(seeds.get(i))));
  }

  /** Returns the first line and the rest, for a target that takes two texts. */
  protected static String[] halves(String input) {
    return input.contains("\n") ? input.split("\n", 2) : new String[] {input, ""};
  }

  /** Returns null where a parser refuses a text, which it must do in words of its own. */
  protected static <T> T parsedOrNull(Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException refusal) {
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        if (!cause.getStackTrace()[0].getClassName().startsWith("dev.ratelimit.")) {
          throw new AssertionError("an operator would get a library's message", refusal);
        }
      }
      return null;
    }
  }
}
