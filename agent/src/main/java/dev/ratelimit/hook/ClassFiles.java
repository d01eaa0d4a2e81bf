package dev.ratelimit.hook;

import dev.ratelimit.io.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds what classes declare through their loaders' resources, and holds no loader. */
public final class ClassFiles {
  private final Map<@Nullable ClassLoader, SoftReference<Known>> known = new WeakHashMap<>();

  /** Returns the shape of a class, or null if its loader has no readable file for it. */
  public static @Nullable Shape read(@Nullable ClassLoader loader, String name) {
    String resource = name.replace('.', '/') + ".class";
    try (InputStream in =
        loader == null
            ? ClassLoader.getSystemResourceAsStream(resource)
            : loader.getResourceAsStream(resource)) {
      Shape shape = in == null ? null : new Shape(Streams.readAllBytes(in));
      if (shape != null) {
        shape.methods(); // So that a damaged file fails here, and most shapes keep no bytes.
      }
      return shape;
    } catch (IOException | RuntimeException closedOrEncrypted) {
      return null;
    }
  }

  /** Returns the shape of a class, which declares nothing if there is no file for it. */
  Shape find(@Nullable ClassLoader loader, String name) {
    Map<String, Shape> shapes = knownOf(name.startsWith("java.") ? null : loader).shapes;
    Shape shape = shapes.get(name);
    if (shape == null) {
      shape = read(loader, name);
      shape = shape == null ? new Shape(name) : shape;
      shapes.put(name, shape);
    }
    return shape;
  }

  /** Returns what has been concluded from the files of a loader, by question. */
  Map<String, Boolean> conclusionsOf(@Nullable ClassLoader loader) {
    return knownOf(loader).conclusions;
  }

  private synchronized Known knownOf(@Nullable ClassLoader loader) {
    SoftReference<Known> held = known.get(loader);
    Known found = held == null ? null : held.get();
    if (found == null) {
      found = new Known();
      known.put(loader, new SoftReference<>(found));
    }
    return found;
  }

  private static final class Known {
    final Map<String, Shape> shapes = new ConcurrentHashMap<>();
    final Map<String, Boolean> conclusions = new ConcurrentHashMap<>();
  }
}
