package dev.ratelimit.kind.method;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns an application's object into text that equal objects share, and that holds on to nothing.
 */
final class ValueText {
  private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

  private ValueText() {}

  /**
   * Returns null for an object that only its identity tells from others. Counted apart, each new
   * instance would get a fresh allowance.
   */
  static @Nullable String of(Object value) {
    return isContainer(value) ? new ValueText().container(value) : scalar(value);
  }

  static @Nullable Object unwrap(@Nullable Object value) {
    return value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
  }

  static String identityOf(Object value) {
    return value.getClass().getName() + '@' + Integer.toHexString(System.identityHashCode(value));
  }

  private static boolean isContainer(Object value) {
    return !(value instanceof String)
        && (value.getClass().isArray() || value instanceof Collection || value instanceof Map);
  }

  private static @Nullable String scalar(Object value) {
    if (value instanceof String || value instanceof Number) {
      return value.toString();
    }
    if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    }
    String text = value.toString();
    return text == null || (text.indexOf('@') > 0 && text.equals(identityOf(value))) ? null : text;
  }

  private String container(Object value) {
    if (!enclosing.add(value)) {
      return "[...]";
    }
    Listing listing = new Listing();
    if (value instanceof Map || value instanceof Set) {
      sortedElements(value).forEach(listing::add);
    } else if (value instanceof Collection) {
      for (Object element : (Collection<?>) value) {
        listing.add(element(element));
      }
    } else {
      for (int i = 0, length = Array.getLength(value); i < length; i++) {
        listing.add(element(Array.get(value, i)));
      }
    }
    enclosing.remove(value);
    return listing.toString();
  }

  /** Equal sets and maps may iterate in different orders. */
  private List<String> sortedElements(Object setOrMap) {
    List<String> elements = new ArrayList<>();
    if (setOrMap instanceof Map) {
      ((Map<?, ?>) setOrMap).forEach((k, v) -> elements.add(element(k) + '=' + element(v)));
    } else {
      ((Set<?>) setOrMap).forEach(each -> elements.add(element(each)));
    }
    Collections.sort(elements);
    return elements;
  }

  private String element(@Nullable Object wrapped) {
    Object value = unwrap(wrapped);
    if (value == null) {
      return "\\null";
    }
    if (isContainer(value)) {
      return container(value);
    }
    String text = scalar(value);
    return text == null ? value.getClass().getName() : escape(text);
  }

  /** Keeps the one element "a, b" apart from the two elements "a" and "b". */
  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      escaped.append("\\,=[]".indexOf(c) < 0 ? "" : "\\").append(c);
    }
    return escaped.toString();
  }

  /** Elements in brackets. Those past the first screenful are hashed, as an array may be huge. */
  private static final class Listing {
    private static final int SPELLED_OUT = 1024;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final StringBuilder text = new StringBuilder("[");
    private String separator = "";
    private long hashOfRest;

    void add(String element) {
      if (text.length() < SPELLED_OUT) {
        text.append(separator).append(element);
        separator = ", ";
        return;
      }
      for (int i = 0; i < element.length(); i++) {
        hashOfRest = (hashOfRest ^ element.charAt(i)) * FNV_PRIME;
      }
      hashOfRest = (hashOfRest ^ ',') * FNV_PRIME;
    }

    @Override
    public String toString() {
      return text + (hashOfRest == 0 ? "]" : ", \\" + Long.toHexString(hashOfRest) + "]");
    }
  }
}
