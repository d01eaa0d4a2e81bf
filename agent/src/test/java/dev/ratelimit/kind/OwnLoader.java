package dev.ratelimit.kind;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Defines its own copy of the classes under a prefix, and notes every class it is asked for. */
public final class OwnLoader extends ClassLoader {
  private final String prefix;
  private final List<String> requested = new ArrayList<>();

  public OwnLoader(String prefix) {
    super(OwnLoader.class.getClassLoader());
    this.prefix = prefix;
  }

  /** Returns an instance of this loader's copy of a class, as a type that both loaders share. */
  @SuppressWarnings("unchecked")
  public <T> T instantiate(Class<? extends T> type) throws ReflectiveOperationException {
    return (T) loadClass(type.getName()).getConstructor().newInstance();
  }

  public List<String> requested() {
    return requested;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    requested.add(name);
    if (!name.startsWith(prefix)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : findClass(name);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
