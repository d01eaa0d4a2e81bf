package dev.ratelimit.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/** The JVM's own lambdas are the oracle. */
@SuppressWarnings("UnnecessaryLambda")
class LambdasTest {
  public interface WithDefault {
    String word();

    default Supplier<String> twice() {
      return () -> word().repeat(2);
    }
  }

  public static final class Sample implements Supplier<List<Object>> {
    private final String name;

    public Sample() {
      this("sample");
    }

    private Sample(String name) {
      this.name = name;
    }

    private String greet(String whom) {
      return whom.concat(name);
    }

    private static long add(long one, long other) {
      return one + other;
    }

    private static Runnable constant() {
      return () -> {};
    }

    @Override
    public List<Object> get() {
      List<Object> seen = new ArrayList<>();
      double wide = name.length() / 4.0;
      ((Consumer<String>) seen::add).accept("result dropped");
      ((LongConsumer) value -> seen.add(List.of(value, wide, name))).accept(7);
      ((LongConsumer) Math::abs).accept(-1);
      seen.add(((Function<String, String>) this::greet).apply("bound "));
      seen.add(((BiFunction<Sample, String, String>) Sample::greet).apply(this, "unbound "));
      seen.add(((Function<String, Sample>) Sample::new).apply("made").name);
      seen.add(((Function<String, StringBuilder>) StringBuilder::new).apply("abc").length());
      seen.add(((IntFunction<String[]>) String[]::new).apply(3).length);
      seen.add(((Function<CharSequence, Object>) CharSequence::length).apply("boxed"));
      seen.add(((BiFunction<Integer, Long, Long>) Sample::add).apply(1, 2L));
      seen.add(((LongBinaryOperator) Sample::add).applyAsLong(Long.MAX_VALUE, -1));
      seen.add(((IntToDoubleFunction) Math::sqrt).applyAsDouble(9));
      seen.add(((ToLongFunction<String>) String::length).applyAsLong("widened"));
      seen.add(((ToIntFunction<List<Integer>>) Collections::max).applyAsInt(List.of(4)));
      seen.add(((Function<Character, String>) Integer::toHexString).apply('a'));
      seen.add(((WithDefault) () -> "ab").twice().get());
      Runnable once = constant();
      seen.add(once.equals(constant()));
      return seen;
    }
  }

  @Test
  void everyFormOfLambdaDoesWhatItDid() throws Exception {
    Map<String, byte[]> classes = new HashMap<>();
    for (Class<?> host : List.of(LambdasTest.class, Sample.class, WithDefault.class)) {
      classes.putAll(Lambdas.expand(fileOf(host)));
    }
    ClassLoader expanded =
        new ClassLoader(ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) {
            byte[] file = classes.get(name.replace('.', '/'));
            return defineClass(name, file, 0, file.length);
          }
        };

    Object sample = expanded.loadClass(Sample.class.getName()).getConstructor().newInstance();

    assertThat(((Supplier<?>) sample).get()).isEqualTo(new Sample().get());
    assertThat(new String(classes.get(Sample.class.getName().replace('.', '/')), ISO_8859_1))
        .doesNotContain("LambdaMetafactory");
  }

  private static byte[] fileOf(Class<?> type) throws IOException {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream(type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }
}
