package dev.ratelimit.hook.method;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the value of a {@code return} into a fresh object of a method's return type. */
final class Results {
  private static final Map<Class<?>, Function<String, Object>> PARSERS = new HashMap<>();

  static {
    PARSERS.put(Boolean.class, Results::parseBoolean);
    PARSERS.put(Byte.class, Byte::valueOf);
    PARSERS.put(Short.class, Short::valueOf);
    PARSERS.put(Integer.class, Integer::valueOf);
    PARSERS.put(Long.class, Long::valueOf);
    PARSERS.put(Float.class, Float::valueOf);
    PARSERS.put(Double.class, Double::valueOf);
    PARSERS.put(BigInteger.class, BigInteger::new);
    PARSERS.put(BigDecimal.class, BigDecimal::new);
  }

  private Results() {}

  /**
   * Converts null, a text, a list or a map.
   *
   * @throws IllegalArgumentException with a message for the operator, if the type cannot hold it
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The application gets the future.
  static @Nullable Object of(Type type, @Nullable Object value) {
    if (type instanceof WildcardType) {
      return of(((WildcardType) type).getUpperBounds()[0], value);
    }
    Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
    if (raw == CompletionStage.class || raw == CompletableFuture.class) {
      return CompletableFuture.completedFuture(of(argument(type, 0), value));
    }
    if (raw == Optional.class) {
      return value == null ? Optional.empty() : Optional.ofNullable(of(argument(type, 0), value));
    }
    if (raw == OptionalInt.class) {
      return value == null ? OptionalInt.empty() : OptionalInt.of(number(Integer.class, value));
    }
    if (raw == OptionalLong.class) {
      return value == null ? OptionalLong.empty() : OptionalLong.of(number(Long.class, value));
    }
    if (raw == OptionalDouble.class) {
      return value == null
          ? OptionalDouble.empty()
          : OptionalDouble.of(number(Double.class, value));
    }
    // What a type variable stands for is not known, so only null is sure to fit it.
    Class<?> known = raw instanceof Class ? (Class<?>) raw : Void.class;
    if (value == null && (!known.isPrimitive() || known == void.class)) {
      return null;
    }
    Object result = value == null ? null : convert(known, type, value);
    if (result == null) {
      throw new IllegalArgumentException(value + " is no " + type.getTypeName());
    }
    return result;
  }

  /** Returns whether a result cannot be changed, and holds no class of the application. */
  static boolean isConstant(@Nullable Object result) {
    return result == null
        || result instanceof String
        || result instanceof OptionalInt
        || result instanceof OptionalLong
        || result instanceof OptionalDouble
        || PARSERS.containsKey(result.getClass());
  }

  private static <T extends Number> T number(Class<T> type, Object value) {
    return type.cast(Objects.requireNonNull(of(type, value)));
  }

  private static @Nullable Object convert(Class<?> raw, Type type, Object value) {
    if (value instanceof List) {
      return ofList(raw, type, (List<?>) value);
    }
    if (!(value instanceof Map)) {
      return ofText(MethodType.methodType(raw).wrap().returnType(), value.toString());
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    if (!raw.isInstance(map)) {
      return null;
    }
    ((Map<?, ?>) value)
        .forEach((k, v) -> map.put(of(argument(type, 0), k), of(argument(type, 1), v)));
    return map;
  }

  private static @Nullable Object ofList(Class<?> raw, Type type, List<?> items) {
    if (raw.isArray()) {
      Object array = Array.newInstance(raw.getComponentType(), items.size());
      for (int i = 0; i < items.size(); i++) {
        Array.set(array, i, of(raw.getComponentType(), items.get(i)));
      }
      return array;
    }
    Collection<@Nullable Object> all =
        raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedHashSet<>();
    if (!raw.isInstance(all)) {
      return null;
    }
    items.forEach(item -> all.add(of(argument(type, 0), item)));
    return all;
  }

  private static @Nullable Object ofText(Class<?> type, String text) {
    if (type.isInstance(text)) {
      return text;
    }
    if (type == Character.class) {
      return text.length() == 1 ? text.charAt(0) : null;
    }
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(text))
          .findFirst()
          .orElse(null);
    }
    Function<String, Object> parser = PARSERS.get(type);
    try {
      return parser == null ? null : parser.apply(text);
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  private static Boolean parseBoolean(String text) {
    if (!text.matches("(?i)true|false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.valueOf(text);
  }

  private static Type argument(Type type, int index) {
    return type instanceof ParameterizedType
        ? ((ParameterizedType) type).getActualTypeArguments()[index]
        : Object.class;
  }
}
