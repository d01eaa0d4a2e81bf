package dev.ratelimit.hook;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Opens packages of named modules to the agent alone: the application gains no access. */
public final class Modules {
  private final Instrumentation instrumentation;

  public Modules(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Returns whether this JVM has modules, as all since Java 9 have. */
  public static boolean exist() {
    return !System.getProperty("java.specification.version").startsWith("1.");
  }

  /** Opens the package of that class. */
  public void open(Class<?> type) throws ReflectiveOperationException {
    if (!exist()) {
      return;
    }
    Method getModule = Class.class.getMethod("getModule");
    Class<?> moduleType = getModule.getReturnType();
    Object module = getModule.invoke(type);
    if (!(Boolean) moduleType.getMethod("isNamed").invoke(module)) {
      return;
    }
    String name = type.getName();
    Map<String, Set<Object>> opens =
        Collections.singletonMap(
            name.substring(0, name.lastIndexOf('.')),
            Collections.singleton(getModule.invoke(Modules.class)));
    Set<?> none = Collections.emptySet();
    Map<?, ?> nothing = Collections.emptyMap();
    Instrumentation.class
        .getMethod(
            "redefineModule", moduleType, Set.class, Map.class, Map.class, Set.class, Map.class)
        .invoke(instrumentation, module, none, nothing, opens, none, nothing);
  }
}
