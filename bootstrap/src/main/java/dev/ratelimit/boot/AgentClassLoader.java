package dev.ratelimit.boot;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.security.AllPermission;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries from where no other loader looks. It asks the jar first and
 * then the JDK, never the application, so neither side can meet the other's versions.
 */
public final class AgentClassLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final ZipFile jar;
  private final String versionedFolder;
  private final ProtectionDomain domain;

  AgentClassLoader(File jar) throws IOException, ReflectiveOperationException {
    super(jdkLoader());
    this.jar = new ZipFile(jar);
    this.versionedFolder = classFileVersion() < 55 ? "ratelimit/java8/" : "ratelimit/java11/";
    // A security policy that was written for the application knows nothing of us.
    Permissions all = new Permissions();
    all.add(new AllPermission());
    this.domain = new ProtectionDomain(null, all);
  }

  /** Returns a hidden class file. */
  public byte[] classFile(String name) throws ClassNotFoundException {
    ZipEntry entry = classEntry(name);
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    return read(name, entry);
  }

  private byte[] read(String name, ZipEntry entry) throws ClassNotFoundException {
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      byte[] bytes = new byte[(int) entry.getSize()];
      in.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("dev.ratelimit.boot.")) {
      return Class.forName(name, false, AgentClassLoader.class.getClassLoader());
    }
    ZipEntry entry = name.startsWith("java.") ? null : classEntry(name);
    if (entry == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      byte[] bytes = read(name, entry);
      return defineClass(name, bytes, 0, bytes.length, domain);
    }
  }

  /** Not a {@code jar:} URL, for which the JDK would keep the file open after a detach. */
  @Override
  public @Nullable URL getResource(String name) {
    ZipEntry entry = entry(name);
    try {
      return entry == null
          ? super.getResource(name)
          : new URL("ratelimit", "", -1, name, new Opener(entry));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  private @Nullable ZipEntry classEntry(String name) {
    return entry(name.replace('.', '/') + ".class");
  }

  private @Nullable ZipEntry entry(String resource) {
    String hidden = resource.endsWith(".class") ? resource + "data" : resource;
    ZipEntry entry = jar.getEntry("ratelimit/any/" + hidden);
    return entry != null ? entry : jar.getEntry(versionedFolder + hidden);
  }

  private static @Nullable ClassLoader jdkLoader() throws ReflectiveOperationException {
    return classFileVersion() < 53
        ? null
        : (ClassLoader) ClassLoader.class.getMethod("getPlatformClassLoader").invoke(null);
  }

  private static double classFileVersion() {
    return Double.parseDouble(System.getProperty("java.class.version"));
  }

  private final class Opener extends URLStreamHandler {
    private final ZipEntry entry;

    Opener(ZipEntry entry) {
      this.entry = entry;
    }

    @Override
    protected URLConnection openConnection(URL address) {
      return new URLConnection(address) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() throws IOException {
          return jar.getInputStream(entry);
        }
      };
    }
  }
}
