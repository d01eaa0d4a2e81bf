package dev.ratelimit.kind.method;

/** Lets keys read the private fields of an application that is a named module. */
public final class ModuleAccess {
  /** Opens the package of a class to the agent. */
  public interface Opener {
    void open(Class<?> type) throws ReflectiveOperationException;
  }

  /** Static, like the members that are found with it. Commands have no way to open a module. */
  private static volatile Opener opener = type -> {};

  private ModuleAccess() {}

  public static void use(Opener agentsOpener) {
    opener = agentsOpener;
  }

  static void open(Class<?> type) throws ReflectiveOperationException {
    opener.open(type);
  }
}
