package dev.ratelimit.hook.weave;

import static dev.ratelimit.hook.weave.WovenClasses.BARE;
import static dev.ratelimit.hook.weave.WovenClasses.FULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ratelimit.hook.Site;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Woven code passes the JVM's verifier, and does what its site answers. */
class WeaverTest {
  private final List<String> events = new ArrayList<>();

  public static final class Sample {
    public static boolean aBoolean(long skipped, boolean value) {
      return value;
    }

    public static byte aByte(long skipped, byte value) {
      return value;
    }

    public static char aCharacter(long skipped, char value) {
      return value;
    }

    public static short aShort(long skipped, short value) {
      return value;
    }

    public static int aInteger(long skipped, int value) {
      return value;
    }

    public static long aLong(long skipped, long value) {
      return value;
    }

    public static float aFloat(long skipped, float value) {
      return value;
    }

    public static double aDouble(long skipped, double value) {
      return value;
    }

    public static String aString(long skipped, String value) {
      return value;
    }

    public String trim(long skipped, String text) {
      text = text.trim();
      return text;
    }

    public static int parse(String text) {
      try {
        return Integer.parseInt(text.trim());
      } catch (NumberFormatException e) {
        return -1;
      }
    }

    public static void drain(List<?> list) {
      while (!list.isEmpty()) {
        list.remove(0);
      }
    }
  }

  static Stream<Arguments> values() {
    return Stream.of(
        Arguments.of(true, false),
        Arguments.of((byte) 1, (byte) -2),
        Arguments.of('a', 'b'),
        Arguments.of((short) 1, (short) -2),
        Arguments.of(1, -2),
        Arguments.of(1L, Long.MIN_VALUE),
        Arguments.of(1f, -2.5f),
        Arguments.of(1d, -2.5d),
        Arguments.of("a", "b"));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aSiteCanLeaveOrReplaceAnArgumentTheResultOrTheCall(Object value, Object other)
      throws Exception {
    Method echo = sample("a" + value.getClass().getSimpleName(), FULL);

    answer((self, arguments) -> null);
    assertThat(echo.invoke(null, 7L, value)).isEqualTo(value);

    answer(
        (self, arguments) -> {
          assertThat(arguments).containsExactly(7L, value);
          arguments[1] = other;
          return null;
        });
    assertThat(echo.invoke(null, 7L, value)).isEqualTo(other);

    answer((self, arguments) -> exit("only", result -> other));
    assertThat(echo.invoke(null, 7L, value)).isEqualTo(other);
    assertThat(events).containsExactly("only got " + value + " and null");

    answer((self, arguments) -> Site.inPlace(() -> other));
    assertThat(echo.invoke(null, 7L, value)).isEqualTo(other);
  }

  @ParameterizedTest
  @MethodSource("values")
  void aBareSiteSeesAndChangesNoValue(Object value, Object other) throws Exception {
    answer((self, arguments) -> exit(Arrays.toString(arguments), result -> other));

    Method echo = sample("a" + value.getClass().getSimpleName(), BARE);

    assertThat(echo.invoke(null, 7L, value)).isEqualTo(value);
    assertThat(events).containsExactly("null got null and null");
  }

  @Test
  void theFirstSiteIsOutermostAndEachHearsOnceOfWhatTheMethodDoesNotCatch() throws Exception {
    WovenClasses.entries =
        List.of(
            (self, arguments) -> exit("outer", result -> result),
            (self, arguments) -> exit("inner", result -> result));
    Method parse = sample("parse", FULL, BARE);

    assertThat(parse.invoke(null, "x")).isEqualTo(-1);
    assertThat(catchThrowable(() -> parse.invoke(null, (Object) null)))
        .hasCauseInstanceOf(NullPointerException.class);

    assertThat(events)
        .containsExactly(
            "inner got null and null",
            "outer got -1 and null",
            "inner got null and NullPointerException",
            "outer got null and NullPointerException");
  }

  @Test
  void aRefusalPassesTheMethodsOwnHandlersAndNamesItsFirstLine() throws Exception {
    Method parse = sample("parse", BARE);
    answer((self, arguments) -> null);
    Throwable own = catchThrowable(() -> parse.invoke(null, (Object) null)).getCause();
    answer((self, arguments) -> Integer.valueOf("refused"));

    Throwable refusal = catchThrowable(() -> parse.invoke(null, "1")).getCause();

    assertThat(refusal).isInstanceOf(NumberFormatException.class);
    assertThat(refusal.getStackTrace())
        .extracting(StackTraceElement::toString)
        .contains(own.getStackTrace()[0].toString());
  }

  @Test
  void aLaterAgentFindsTheReceiverAndTheArgumentsAtEveryExit() throws Exception {
    String sample = Sample.class.getName();
    WovenClasses woven = new WovenClasses(name -> name.equals(sample) ? fileOf(name) : null, FULL);
    woven.laterAgent = ReadsArgumentsAtExits::new;
    Class<?> type = woven.loadClass(sample);
    answer((self, arguments) -> null);

    Method trim = type.getMethod("trim", long.class, String.class);

    assertThat(trim.invoke(type.getConstructor().newInstance(), 7L, " a ")).isEqualTo("a");
  }

  @Test
  void aLoopAtTheStartOfAMethodEntersItOnce() throws Exception {
    Method drain = sample("drain", FULL);
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3));

    answer((self, arguments) -> Site.inPlace(() -> null));
    drain.invoke(null, list);
    assertThat(list).hasSize(3);

    answer((self, arguments) -> events.add("entered") ? null : "never");
    drain.invoke(null, list);
    assertThat(list).isEmpty();
    assertThat(events).containsExactly("entered");
  }

  /** The first is so old that it has no frames. */
  @ParameterizedTest
  @ValueSource(classes = {picocli.CommandLine.class, com.typesafe.config.Config.class})
  void everyMethodOfALibraryStillPassesTheVerifier(Class<?> member) throws Exception {
    URL location = member.getProtectionDomain().getCodeSource().getLocation();
    try (JarFile jar = new JarFile(Path.of(location.toURI()).toFile())) {
      List<String> names =
          jar.stream()
              .map(entry -> entry.getName().replace('/', '.'))
              .filter(name -> name.endsWith(".class") && !name.contains("-"))
              .map(name -> name.substring(0, name.lastIndexOf('.')))
              .toList();
      ClassLoader woven =
          new WovenClasses(name -> names.contains(name) ? fileOf(name) : null, FULL, BARE);

      assertThat(names).hasSizeGreaterThan(100);
      for (String name : names) {
        Class<?> type = woven.loadClass(name);
        // Listing its methods has the JVM link, and so verify, a class.
        assertThat(type.getDeclaredMethods())
            .hasSameSizeAs(
                Class.forName(name, false, member.getClassLoader()).getDeclaredMethods());
      }
    }
  }

  private static void answer(BiFunction<Object, Object[], Object> entry) {
    WovenClasses.entries = List.of(entry);
  }

  private BiFunction<Object, Throwable, Object> exit(String name, UnaryOperator<Object> change) {
    return (result, thrown) -> {
      String failure = thrown == null ? null : thrown.getClass().getSimpleName();
      events.add(name + " got " + result + " and " + failure);
      return change.apply(result);
    };
  }

  private static Method sample(String method, Site... sites) throws ClassNotFoundException {
    String sample = Sample.class.getName();
    ClassLoader woven = new WovenClasses(name -> name.equals(sample) ? fileOf(name) : null, sites);
    return Stream.of(woven.loadClass(sample).getMethods())
        .filter(each -> each.getName().equals(method))
        .findAny()
        .orElseThrow();
  }

  private static byte[] fileOf(String name) {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
