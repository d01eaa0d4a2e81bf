package dev.ratelimit.kind.method;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a named property of an object through its getter, record component or field.
 *
 * <p>A method that merely has the property's name is called only if a field has that name and type
 * too, so a key such as {@code arg0.next} or {@code arg0.delete} never acts on the application.
 */
final class Members {
  /**
   * Each class owns its entry, so the cache keeps no class loaded. The entry consists of JDK types,
   * so no class keeps the agent loaded either.
   */
  private static final ClassValue<Map<String, Optional<Member>>> READERS =
      new ClassValue<Map<String, Optional<Member>>>() {
        @Override
        protected Map<String, Optional<Member>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Members() {}

  /** Returns null if the object has no such property, or none that may be read. */
  static @Nullable Object read(Object owner, String name) throws ReflectiveOperationException {
    Member reader = readerOf(owner.getClass(), name);
    if (reader == null) {
      return null;
    }
    return reader instanceof Method ? ((Method) reader).invoke(owner) : ((Field) reader).get(owner);
  }

  static boolean has(Class<?> type, String name) {
    return readerOf(type, name) != null;
  }

  private static @Nullable Member readerOf(Class<?> type, String name) {
    Map<String, Optional<Member>> readers = READERS.get(type);
    Optional<Member> known = readers.get(name);
    if (known == null) {
      // Not computeIfAbsent: reflection loads classes, which must not happen under a lock of ours.
      known = Optional.ofNullable(find(type, name));
      readers.put(name, known);
    }
    return known.orElse(null);
  }

  private static @Nullable Member find(Class<?> type, String name) {
    Set<Class<?>> types = new LinkedHashSet<>();
    addWithSupertypes(type, types);
    String capitalized = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    List<Member> candidates = new ArrayList<>(methods(types, "get" + capitalized));
    candidates.addAll(methods(types, "is" + capitalized));
    Field field = field(types, name);
    for (Method method : methods(types, name)) {
      if (isGetterName(name) || (field != null && field.getType() == method.getReturnType())) {
        candidates.add(method);
      }
    }
    if (field != null) {
      candidates.add(field);
    }
    for (Member candidate : candidates) {
      if (open(candidate)) {
        return candidate;
      }
    }
    return null;
  }

  private static boolean isGetterName(String name) {
    return name.matches("size|length|(get|is)\\p{Lu}.*");
  }

  private static void addWithSupertypes(@Nullable Class<?> type, Set<Class<?>> types) {
    if (type != null && types.add(type)) {
      addWithSupertypes(type.getSuperclass(), types);
      Arrays.stream(type.getInterfaces()).forEach(each -> addWithSupertypes(each, types));
    }
  }

  /** Returns every declaration, as a hidden class's method can be called through a public type. */
  private static List<Method> methods(Set<Class<?>> types, String name) {
    List<Method> methods = new ArrayList<>();
    for (Class<?> type : types) {
      try {
        Method method = type.getDeclaredMethod(name);
        if (!Modifier.isStatic(method.getModifiers()) && method.getReturnType() != void.class) {
          methods.add(method);
        }
      } catch (NoSuchMethodException | LinkageError absentOrNamesAMissingClass) {
        // A supertype may still declare it.
      }
    }
    return methods;
  }

  private static @Nullable Field field(Set<Class<?>> types, String name) {
    for (Class<?> type : types) {
      try {
        Field field = type.getDeclaredField(name);
        if (!Modifier.isStatic(field.getModifiers())) {
          return field;
        }
      } catch (NoSuchFieldException | LinkageError absentOrNamesAMissingClass) {
        // A supertype may still declare it.
      }
    }
    return null;
  }

  /** Of the JDK only the public API is opened: on Java 9 to 15 anything else prints a warning. */
  private static boolean open(Member member) {
    try {
      if (isJdk(member.getDeclaringClass()) && !isPublicApi(member)) {
        return false;
      }
      if (!isJdk(member.getDeclaringClass())) {
        ModuleAccess.open(member.getDeclaringClass());
      }
      // Public members too, or they would remember our class as their last caller.
      ((AccessibleObject) member).setAccessible(true);
      return true;
    } catch (ReflectiveOperationException | RuntimeException closedToUs) {
      return false;
    }
  }

  private static boolean isPublicApi(Member member) {
    try {
      if (member instanceof Method) {
        MethodHandles.publicLookup().unreflect((Method) member);
      } else {
        MethodHandles.publicLookup().unreflectGetter((Field) member);
      }
      return true;
    } catch (IllegalAccessException hidden) {
      return false;
    }
  }

  private static boolean isJdk(Class<?> type) throws ReflectiveOperationException {
    Object module;
    try {
      module = Class.class.getMethod("getModule").invoke(type);
    } catch (NoSuchMethodException java8) {
      return type.getClassLoader() == null;
    }
    String name = (String) module.getClass().getMethod("getName").invoke(module);
    return name != null && name.matches("(java|jdk)\\.(?!proxy).*");
  }
}
