package dev.ratelimit.hook;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Uses libraries by the names of their members, so that one hook serves every version, loader and
 * shaded copy. What is found is kept with the class itself, in JDK types only, so neither the
 * application's loader nor the agent's can keep the other alive.
 *
 * <p>What the library throws is thrown on as it is. A missing member is an {@link
 * IllegalStateException}.
 */
public final class Mirror {
  private final Modules modules;
  private final ClassValue<Map<String, Method[]>> methods = perClass();
  private final ClassValue<Map<String, Optional<Field>>> fields = perClass();

  public Mirror(Modules modules) {
    this.modules = modules;
  }

  /** Calls the method of that name whose parameters fit the arguments. */
  public @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
    return callOneOf(methods(target.getClass(), name), target, name, arguments);
  }

  /** Like {@link #call}, and returns null for a method that this version of a library lacks. */
  public @Nullable Object callIfAny(Object target, String name, @Nullable Object... arguments) {
    Method[] overloads = methods(target.getClass(), name);
    return overloads.length == 0 ? null : callOneOf(overloads, target, name, arguments);
  }

  /** Like {@link #call}, for a method that never returns null. */
  public Object get(Object target, String name, @Nullable Object... arguments) {
    Object value = call(target, name, arguments);
    if (value == null) {
      throw missing(target, "result of " + name + "()");
    }
    return value;
  }

  /** Like {@link #call}, and returns the result as text. */
  public @Nullable String text(Object target, String name, @Nullable Object... arguments) {
    Object value = call(target, name, arguments);
    return value == null ? null : value.toString();
  }

  /** Returns whether the object has a method of that name. */
  public boolean has(Object target, String name) {
    return methods(target.getClass(), name).length > 0;
  }

  /** Returns the methods of that name, whatever their access. The array must not be changed. */
  public Method[] methods(Class<?> type, String name) {
    Map<String, Method[]> known = methods.get(type);
    Method[] found = known.get(name);
    if (found == null) {
      found = findMethods(type, name);
      known.put(name, found);
    }
    return found;
  }

  /** Returns whether the object has a field of that name. */
  public boolean hasField(Object target, String name) {
    return knownField(target, name).isPresent();
  }

  /** Reads a field, whatever its access. */
  public @Nullable Object field(Object target, String name) {
    return read(knownField(target, name).orElseThrow(() -> missing(target, name)), target);
  }

  /** Like {@link #field}, and returns null for a field that this version of a library lacks. */
  public @Nullable Object fieldIfAny(Object target, String name) {
    Optional<Field> field = knownField(target, name);
    return field.isPresent() ? read(field.get(), target) : null;
  }

  /** Reads a field that {@link #unlock} has passed. */
  public static @Nullable Object read(Field field, Object target) {
    try {
      return field.get(target);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes a member of that class accessible. */
  public void unlock(Class<?> owner, AccessibleObject member) {
    try {
      modules.open(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    member.setAccessible(true);
  }

  private static @Nullable Object callOneOf(
      Method[] overloads, Object target, String name, @Nullable Object[] arguments) {
    for (Method method : overloads) {
      if (overloads.length == 1 || fits(method, arguments)) {
        try {
          return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
          throw Site.<RuntimeException>undeclared(e.getTargetException());
        } catch (IllegalAccessException | IllegalArgumentException e) {
          throw new IllegalStateException("cannot call " + method, e);
        }
      }
    }
    throw missing(target, name + "()");
  }

  /**
   * Finds one method for each list of parameters. It prefers interfaces, whose methods are the ones
   * that a library promises to keep.
   */
  private Method[] findMethods(Class<?> type, String name) {
    List<Class<?>> owners = new ArrayList<>(Lineage.of(type));
    owners.sort((a, b) -> Boolean.compare(b.isInterface(), a.isInterface()));
    Map<List<Class<?>>, Method> found = new LinkedHashMap<>();
    for (Class<?> owner : owners) {
      for (Method method : declaredMethods(owner)) {
        if (method.getName().equals(name) && !Modifier.isStatic(method.getModifiers())) {
          unlock(owner, method);
          found.putIfAbsent(Arrays.asList(method.getParameterTypes()), method);
        }
      }
    }
    return found.values().toArray(new Method[0]);
  }

  private static List<Method> declaredMethods(Class<?> owner) {
    List<Method> declared = new ArrayList<>();
    try {
      Collections.addAll(declared, owner.getDeclaredMethods());
    } catch (NoClassDefFoundError optionalDependency) {
      // A supertype may still declare the method.
    }
    return declared;
  }

  private Optional<Field> knownField(Object target, String name) {
    Map<String, Optional<Field>> known = fields.get(target.getClass());
    if (!known.containsKey(name)) {
      known.put(name, findField(target, name));
    }
    return known.getOrDefault(name, Optional.empty());
  }

  private Optional<Field> findField(Object target, String name) {
    for (Class<?> owner = target.getClass(); owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          unlock(owner, field);
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean fits(Method method, @Nullable Object[] arguments) {
    if (method.getParameterCount() != arguments.length) {
      return false;
    }
    Class<?>[] types = arguments.length == 0 ? null : method.getParameterTypes();
    for (int i = 0; types != null && i < types.length; i++) {
      Object argument = arguments[i];
      boolean fits =
          types[i].isPrimitive()
              ? argument instanceof Number || argument instanceof Boolean
              : argument == null || types[i].isInstance(argument);
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static IllegalStateException missing(Object target, String member) {
    return new IllegalStateException(target.getClass().getName() + " has no " + member);
  }

  private static <T> ClassValue<Map<String, T>> perClass() {
    return new ClassValue<Map<String, T>>() {
      @Override
      protected Map<String, T> computeValue(Class<?> type) {
        return new ConcurrentHashMap<>();
      }
    };
  }
}
