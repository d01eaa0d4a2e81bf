package dev.ratelimit.hook.weave;

import dev.ratelimit.kind.method.Signature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells by name alone the JDK's classes that no hook has a use for. Most classes that load while an
 * application starts are such, and reading each of them would slow it down.
 */
final class Bystanders {
  private static final String[] PACKAGES = {"java.", "jdk.", "sun.", "com.sun.org."};

  /** The HTTP clients; and proxies, which have their interface's loader and may be statements. */
  private static final String[] EXCEPT = {"sun.net.www.", "jdk.internal.net.http.", "jdk.proxy"};

  /** Before Java 18, reflection makes a class for each busy method, in a loader of its own. */
  private static final String[] ACCESSORS = {
    "jdk.internal.reflect.Generated", "sun.reflect.Generated"
  };

  /** Asked for now, as a security manager would refuse it to the application's threads. */
  private final @Nullable ClassLoader platform = Bystanders.class.getClassLoader().getParent();

  private volatile boolean rulesNameJdk;

  void follow(List<Signature> signatures) {
    rulesNameJdk = signatures.stream().anyMatch(Signature::mayNameJdk);
  }

  /** Returns whether a rule names a class of the JDK, which makes none of them a bystander. */
  boolean areNamed() {
    return rulesNameJdk;
  }

  boolean include(@Nullable ClassLoader loader, String binaryName) {
    if (loader != null && loader != platform) {
      return isIn(ACCESSORS, binaryName);
    }
    return !rulesNameJdk && isIn(PACKAGES, binaryName) && !isIn(EXCEPT, binaryName);
  }

  private static boolean isIn(String[] packages, String binaryName) {
    for (String prefix : packages) {
      if (binaryName.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
