package dev.ratelimit.kind.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ratelimit.kind.OwnLoader;
import dev.ratelimit.rule.Key;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

// Only keys use the members of the sample classes, by reflection.
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "EffectivelyPrivate", "DoNotCallSuggester"})
class ArgumentKeyTest {
  private final List<String> log = new ArrayList<>();

  private record Customer(long id, Optional<String> tier) {}

  public static class Entity {
    private final String tenant = "acme";
  }

  private static final class Order extends Entity {
    private final String state = "from the field";
    private boolean deleted;

    private Customer getCustomer() {
      return new Customer(7, Optional.of("gold"));
    }

    String getState() {
      return "from the getter";
    }

    boolean isPaid() {
      return true;
    }

    int size() {
      return 12;
    }

    boolean delete() {
      deleted = true;
      return true;
    }

    String getBroken() {
      throw new AssertionError("secret");
    }

    String getSlow() throws InterruptedException {
      throw new InterruptedException();
    }
  }

  static Stream<Arguments> values() {
    return Stream.of(
        arguments("arg0", "ann@example.com", "ann@example.com"),
        arguments("arg0", DayOfWeek.MONDAY, "MONDAY"),
        arguments("arg0", null, null),
        arguments("arg0", Optional.empty(), null),
        arguments("arg0", new int[][] {{1, 2}, {3}}, "[[1, 2], [3]]"),
        arguments("arg0.customer.id", new Order(), "7"),
        arguments("arg0.customer.tier", new Order(), "gold"),
        arguments("arg0.state", new Order(), "from the getter"),
        arguments("arg0.getState", new Order(), "from the getter"),
        arguments("arg0.paid", new Order(), "true"),
        arguments("arg0.tenant", new Order(), "acme"),
        arguments("arg0.size", new Order(), "12"),
        arguments("arg0.class.simpleName", new Order(), "Order"),
        arguments("arg0.X-Tenant", Map.of("X-Tenant", "acme"), "acme"),
        arguments("arg0.absent.id", Map.of(), null),
        arguments("arg0.5", new TreeMap<>(Map.of(5L, "five")), "five"),
        arguments("arg0.size", new TreeMap<>(Map.of(5, "five")), "1"),
        arguments("arg0.size", Map.of("size", "XL"), "XL"),
        arguments("arg0.size", Set.of(1, 2), "2"),
        arguments("arg0.length", new byte[3], "3"),
        arguments("arg0.length", "four", "4"),
        arguments("arg0.1", List.of("a", "b"), "b"),
        arguments("arg0.2", List.of("a", "b"), null),
        arguments("arg0.1", new long[] {5, 6}, "6"),
        arguments("arg0.2", new long[] {5, 6}, null),
        arguments("arg0.host", URI.create("https://a.example/"), "a.example"),
        arguments("arg0.fileName", Path.of("hidden/implementation"), "implementation"),
        arguments("this.command.0", new ProcessBuilder("convert", "a.png"), "convert"));
  }

  @ParameterizedTest(name = "{0} is {2}")
  @MethodSource("values")
  void readsGettersComponentsFieldsEntriesAndIndexes(String key, Object root, String value) {
    assertThat(read(key, root)).isEqualTo(value);
    assertThat(log).isEmpty();
  }

  @Test
  void keyStaysAsItWasWhenTheArgumentIsMutatedLater() {
    StringBuilder argument = new StringBuilder("ann");

    String key = read("arg0", argument);
    argument.append("a");

    assertThat(key).isEqualTo("ann");
  }

  @Test
  void differentContentsGiveDifferentKeys() {
    Stream<Object> arguments =
        Stream.of(
            new String[] {"a", "b"},
            new String[] {"a, b"},
            new String[] {"[a", "b]"},
            new String[][] {{"a", "b"}},
            new String[] {"null"},
            new String[] {null},
            Map.of("a=b", "c"),
            Map.of("a", "b=c"));

    assertThat(arguments.map(each -> read("arg0", each))).doesNotHaveDuplicates();
  }

  @Test
  void equalSetsGiveOneKeyInAnyOrder() {
    assertThat(read("arg0", new LinkedHashSet<>(List.of("b", "a"))))
        .isEqualTo(read("arg0", new LinkedHashSet<>(List.of("a", "b"))));
  }

  @Test
  void hugeArrayGivesAShortKeyThatDependsOnAllOfIt() {
    byte[] array = new byte[100_000];
    String key = read("arg0", array);
    assertThat(key).hasSizeLessThan(2000).isEqualTo(read("arg0", array.clone()));

    array[90_000] = 1;

    assertThat(read("arg0", array)).isNotEqualTo(key);
  }

  @Test
  void arrayThatContainsItselfHasAKey() {
    Object[] array = {"a", null};
    array[1] = array;

    assertThat(read("arg0", array)).isEqualTo("[a, [...]]");
  }

  @Test
  void anArgumentThatTheMethodLacksIsLogged() {
    Key key = key("arg1");

    assertThat(key.valueIn(new MethodCall("", null, new Object[0]))).isNull();
    assertThat(log).isEmpty();
    assertThat(read("arg1", "only")).isNull();
    assertThat(log)
        .containsExactly(
            "the key arg1 counts as missing: a call of a.B.run has no such argument;"
                + " the first is arg0");
  }

  @Test
  void objectKnownOnlyByIdentityGetsNoFreshAllowance() {
    assertThat(read("arg0", new Entity())).isNull();
    assertThat(log).singleElement().asString().contains("arg0", "Entity has no toString");
    assertThat(read("arg0", List.of(new Entity()))).isEqualTo(read("arg0", List.of(new Entity())));
  }

  @Test
  void thisCountsEachInstanceApart() {
    Order order = new Order();

    assertThat(read("this", order))
        .isEqualTo(read("this", order))
        .isNotEqualTo(read("this", new Order()));
  }

  @Test
  void whatAGetterThrowsIsAbsorbedAndLoggedOnceWithoutItsMessage() {
    Key key = key("arg0.broken");
    MethodCall call = new MethodCall("a.B.run", null, new Object[] {new Order()});

    assertThat(key.valueIn(call)).isNull();
    assertThat(key.valueIn(call)).isNull();
    assertThat(log).singleElement().asString().contains("AssertionError").doesNotContain("secret");
  }

  @Test
  void endlessToStringIsAbsorbed() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(Map.entry("self", cycle));

    assertThat(read("arg0", cycle)).isNull();
    assertThat(log).singleElement().asString().contains("StackOverflowError");
  }

  @Test
  void interruptThatAGetterTookIsPutBack() {
    read("arg0.slow", new Order());

    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void methodThatIsNoGetterIsNeverCalled() {
    Order order = new Order();

    assertThat(read("arg0.delete", order)).isNull();
    assertThat(order.deleted).isFalse();
    assertThat(log).singleElement().asString().contains("Order has no getter or open field delete");
  }

  @Test
  void privateFieldOfTheJdkIsMissing() {
    assertThat(read("arg0.elementData", new ArrayList<>(List.of(1)))).isNull();
  }

  @Test
  void applicationsLoaderCanBeCollectedAfterItsObjectWasRead() throws Exception {
    Object entity = new OwnLoader(Entity.class.getName()).<Object>instantiate(Entity.class);
    assertThat(read("arg0.tenant", entity)).isEqualTo("acme");
    WeakReference<ClassLoader> loader = new WeakReference<>(entity.getClass().getClassLoader());

    entity = null;

    awaitCollection(loader);
  }

  @Test
  void agentsLoaderCanBeCollectedAfterItReadJdkAndApplicationObjects() throws Exception {
    BiFunction<String, Object, String> agent =
        new OwnLoader("dev.ratelimit.").instantiate(KeyReader.class);
    assertThat(agent.apply("arg0.host", URI.create("https://a.example/"))).isEqualTo("a.example");
    assertThat(agent.apply("arg0.customer.id", new Order())).isEqualTo("7");
    WeakReference<ClassLoader> loader = new WeakReference<>(agent.getClass().getClassLoader());

    agent = null;

    awaitCollection(loader);
  }

  public static final class KeyReader implements BiFunction<String, Object, String> {
    @Override
    public String apply(String key, Object root) {
      return new ArgumentKeyTest().read(key, root);
    }
  }

  private static void awaitCollection(WeakReference<ClassLoader> loader) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> {
              System.gc();
              return loader.get() == null;
            });
  }

  private Key key(String name) {
    return new MethodKind(log::add).key(name, new MethodMatch(List.of(Signature.parse("a.B.run"))));
  }

  private String read(String key, Object root) {
    return key(key).valueIn(new MethodCall("a.B.run", root, new Object[] {root}));
  }
}
