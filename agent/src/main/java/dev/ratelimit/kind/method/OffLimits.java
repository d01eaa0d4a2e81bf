package dev.ratelimit.kind.method;

import java.util.Arrays;
import java.util.List;

/**
 * The JDK classes that deciding on a call runs on. A hook in one of them would call itself.
 *
 * <p>This runs while classes load, so it uses no lambda and no regular expression.
 */
final class OffLimits {
  private static final List<String> PACKAGES =
      words(
          "java.lang.ref. java.lang.invoke. java.lang.reflect. java.lang.instrument."
              + " java.util.concurrent.locks. java.util.concurrent.atomic. java.util.function."
              + " java.nio.charset. jdk.internal. sun.misc. sun.reflect. sun.invoke."
              + " sun.instrument. sun.nio.cs. dev.ratelimit.boot.");

  /** Where the implementation of {@code java.net.http} lives, which is fair to limit. */
  private static final String HTTP_CLIENT = "jdk.internal.net.http.";

  private static final List<String> ALLOWED_IN_JAVA_LANG =
      words("ProcessBuilder Process ProcessImpl UNIXProcess Runtime Runnable AutoCloseable");

  private static final List<String> COLLECTION_SUFFIXES =
      words("Map Set List Queue Deque Collection Collections Iterator Spliterator");

  private static final List<String> UTILITIES =
      words(
          "Arrays Objects Optional Comparator Locale Hashtable Vector TimSort ComparableTimSort"
              + " TimeUnit ThreadLocalRandom CompletableFuture ForkJoinPool Semaphore"
              + " CountDownLatch");

  private OffLimits() {}

  /** Tests a class name, in which a nested class may follow a dot or a dollar sign. */
  static boolean hasClass(String name) {
    if (hasPackageOf(name)) {
      return true;
    }
    String inLang = topLevelClass(name, "java.lang.");
    if (!inLang.isEmpty()) {
      return !ALLOWED_IN_JAVA_LANG.contains(inLang);
    }
    return isCoreUtility(topLevelClass(name, "java.util."))
        || isCoreUtility(topLevelClass(name, "java.util.concurrent."));
  }

  static boolean hasPackageOf(String name) {
    for (String prefix : PACKAGES) {
      if (name.startsWith(prefix)) {
        return !name.startsWith(HTTP_CLIENT);
      }
    }
    return false;
  }

  private static boolean isCoreUtility(String simpleName) {
    for (String suffix : COLLECTION_SUFFIXES) {
      if (simpleName.endsWith(suffix)) {
        return true;
      }
    }
    return UTILITIES.contains(simpleName);
  }

  /** Returns an empty text unless the class lies directly in that package. */
  private static String topLevelClass(String name, String packagePrefix) {
    int start = packagePrefix.length();
    if (!name.startsWith(packagePrefix)
        || name.length() == start
        || !Character.isUpperCase(name.charAt(start))) {
      return "";
    }
    int end = start;
    while (end < name.length() && name.charAt(end) != '.' && name.charAt(end) != '$') {
      end++;
    }
    return name.substring(start, end);
  }

  private static List<String> words(String text) {
    return Arrays.asList(text.split(" "));
  }
}
