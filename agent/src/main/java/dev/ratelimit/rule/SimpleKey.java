package dev.ratelimit.rule;

import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A key that is made of functions. An empty value counts as missing. */
public final class SimpleKey implements Key {
  private final String name;
  private final boolean secret;
  private final Function<Call, @Nullable String> reader;
  private BiConsumer<String, Values> expecting = (text, values) -> values.add(text);
  private @Nullable BiPredicate<Values, Call> testing;
  private boolean address;

  private SimpleKey(String name, boolean secret, Function<Call, @Nullable String> reader) {
    this.name = name;
    this.secret = secret;
    this.reader = reader;
  }

  /** Returns a key whose values the log may show. */
  public static SimpleKey plain(String name, Function<Call, @Nullable String> reader) {
    return new SimpleKey(name, false, reader);
  }

  public static SimpleKey secret(String name, Function<Call, @Nullable String> reader) {
    return new SimpleKey(name, true, reader);
  }

  /** Returns a key that reads another of a related call, and is missing where there is none. */
  public static Key of(String name, Key key, Supplier<? extends @Nullable Call> related) {
    SimpleKey derived =
        new SimpleKey(
            name,
            key.isSecret(),
            call -> {
              Call other = related.get();
              return other == null ? null : key.valueIn(other);
            });
    derived.address = key.isAddress();
    return derived.expecting(key::expect);
  }

  /** Sets what {@link #expect} does. */
  public SimpleKey expecting(BiConsumer<String, Values> adder) {
    expecting = adder;
    return this;
  }

  /** Sets what {@link #isAmong} does, for a call that has more values than the key. */
  public SimpleKey testing(BiPredicate<Values, Call> test) {
    testing = test;
    return this;
  }

  public SimpleKey ofAddresses() {
    address = true;
    return this;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable String valueIn(Call call) {
    String value;
    try {
      value = reader.apply(call);
    } catch (RuntimeException thrownByTheApplicationsWrapper) {
      return null;
    }
    return value == null || value.isEmpty() ? null : value;
  }

  @Override
  public boolean isSecret() {
    return secret;
  }

  @Override
  public boolean isAddress() {
    return address;
  }

  @Override
  public void expect(String text, Values values) {
    expecting.accept(text, values);
  }

  @Override
  public boolean isAmong(Values values, Call call) {
    return testing == null ? values.contains(valueIn(call)) : testing.test(values, call);
  }
}
