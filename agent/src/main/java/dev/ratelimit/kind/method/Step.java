package dev.ratelimit.kind.method;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One part of a key after a dot: a property, a map entry, an index or a size. */
final class Step {
  private static final int NO_INDEX = -1;

  private final String name;
  private final int index;
  private final boolean isSize;

  Step(String name) {
    this.name = name;
    this.index = name.matches("[0-9]{1,9}") ? Integer.parseInt(name) : NO_INDEX;
    this.isSize = name.equals("size") || name.equals("length");
  }

  /** Returns null where the owner has no such part. */
  @Nullable Object from(Object owner) throws ReflectiveOperationException {
    if (owner instanceof Map) {
      Object entry = entryOf((Map<?, ?>) owner);
      if (entry != null) {
        return entry;
      }
    }
    if (index != NO_INDEX) {
      return elementOf(owner);
    }
    return isSize ? sizeOf(owner) : Members.read(owner, name);
  }

  /** Returns whether no object of the owner's class has this part, which suggests a misspelling. */
  boolean isUnknownTo(Object owner) {
    boolean variesByObject = owner instanceof Map || index != NO_INDEX;
    return !variesByObject && !Members.has(owner.getClass(), name);
  }

  @Override
  public String toString() {
    return name;
  }

  private @Nullable Object entryOf(Map<?, ?> map) {
    Object entry = lookUp(map, name);
    if (entry == null && index != NO_INDEX) {
      entry = lookUp(map, index);
      return entry != null ? entry : lookUp(map, (long) index);
    }
    return entry;
  }

  private static @Nullable Object lookUp(Map<?, ?> map, Object key) {
    try {
      // A map that fills itself on get must not gain an entry from us.
      return map.containsKey(key) ? map.get(key) : null;
    } catch (ClassCastException sortedByAnotherType) {
      return null;
    }
  }

  private @Nullable Object elementOf(Object owner) {
    if (owner instanceof List) {
      List<?> list = (List<?>) owner;
      return index < list.size() ? list.get(index) : null;
    }
    boolean present = owner.getClass().isArray() && index < Array.getLength(owner);
    return present ? Array.get(owner, index) : null;
  }

  private @Nullable Object sizeOf(Object owner) throws ReflectiveOperationException {
    if (owner instanceof Collection) {
      return ((Collection<?>) owner).size();
    }
    if (owner instanceof Map) {
      return ((Map<?, ?>) owner).size();
    }
    if (owner instanceof CharSequence) {
      return ((CharSequence) owner).length();
    }
    if (owner.getClass().isArray()) {
      return Array.getLength(owner);
    }
    return Members.read(owner, name);
  }
}
