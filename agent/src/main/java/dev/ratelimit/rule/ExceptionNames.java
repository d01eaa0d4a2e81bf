package dev.ratelimit.rule;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a misspelt exception of the JDK. The application's own classes are not known yet when
 * the rules are read, so nothing can be said of those.
 */
final class ExceptionNames {
  private static final int MOST_SLIPS = 2;

  /** Shorter names lie close together, as SQLException, SSLException and ZipException do. */
  private static final int SHORTEST_DISTINCT = "TimeoutException".length() - 1;

  /** Of two with one simple name, the likelier stands first. */
  private static final List<String> COMMON =
      Arrays.asList(
          "java.lang.Exception",
          "java.lang.RuntimeException",
          "java.lang.IllegalArgumentException",
          "java.lang.IllegalStateException",
          "java.lang.InterruptedException",
          "java.lang.NullPointerException",
          "java.lang.SecurityException",
          "java.lang.UnsupportedOperationException",
          "java.io.IOException",
          "java.io.EOFException",
          "java.io.FileNotFoundException",
          "java.io.InterruptedIOException",
          "java.io.UncheckedIOException",
          "java.net.ConnectException",
          "java.net.SocketException",
          "java.net.SocketTimeoutException",
          "java.net.UnknownHostException",
          "java.net.http.HttpTimeoutException",
          "java.rmi.ConnectException",
          "java.rmi.RemoteException",
          "java.rmi.UnknownHostException",
          "java.sql.SQLException",
          "java.sql.SQLIntegrityConstraintViolationException",
          "java.sql.SQLTimeoutException",
          "java.sql.SQLTransactionRollbackException",
          "java.sql.SQLTransientException",
          "java.util.NoSuchElementException",
          "java.util.concurrent.CancellationException",
          "java.util.concurrent.CompletionException",
          "java.util.concurrent.ExecutionException",
          "java.util.concurrent.RejectedExecutionException",
          "java.util.concurrent.TimeoutException");

  private ExceptionNames() {}

  /** Returns the exception that a name probably stands for, or null if it looks right. */
  static @Nullable String meant(String name) {
    String near = name.contains("*") ? null : nearest(simple(name));
    if (near == null) {
      return null;
    }
    if (name.contains(".")) {
      return name.startsWith("java.") && !COMMON.contains(name) && !exists(name) ? near : null;
    }
    boolean mayBeAnother =
        name.length() < SHORTEST_DISTINCT
            && name.endsWith("Exception")
            && !name.equalsIgnoreCase(simple(near));
    return mayBeAnother || name.equals(simple(near)) ? null : near;
  }

  private static @Nullable String nearest(String simpleName) {
    for (int slips = 0; slips <= MOST_SLIPS; slips++) {
      for (String known : COMMON) {
        if (Spelling.isWithin(slips, simpleName, simple(known))) {
          return known;
        }
      }
    }
    return null;
  }

  private static String simple(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static boolean exists(String name) {
    try {
      Class.forName(name, false, ExceptionNames.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException missing) {
      return false;
    }
  }
}
