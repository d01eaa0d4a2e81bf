package dev.ratelimit.rule;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of {@code count-when} that several kinds share. They read an {@link Outcome}. */
public final class OutcomeKeys {
  public static final String EXCEPTION = "exception";

  private static final String RESPONSE = "response.";

  private OutcomeKeys() {}

  static @Nullable Key ofHttp(String name) {
    if (name.equalsIgnoreCase("status")) {
      return SimpleKey.plain("status", OutcomeKeys::statusOf).expecting(OutcomeKeys::addStatus);
    }
    if (name.matches("(?i)response\\.[\\w!#$%&'+.^`|~-]+")) {
      String header = name.substring(RESPONSE.length());
      return SimpleKey.secret(RESPONSE + header, call -> ((Outcome) call).header(header));
    }
    return exception(name);
  }

  /** Returns the key {@code exception} if that is the name. It matches supertypes too. */
  public static @Nullable Key exception(String name) {
    if (!name.equalsIgnoreCase(EXCEPTION)) {
      return null;
    }
    return SimpleKey.plain(EXCEPTION, OutcomeKeys::exceptionOf)
        .expecting(OutcomeKeys::addClass)
        .testing(
            (values, call) -> {
              Throwable thrown = ((Outcome) call).exception();
              return thrown != null && isAmong(values, thrown.getClass());
            });
  }

  private static @Nullable String statusOf(Call call) {
    int status = ((Outcome) call).status();
    return status == 0 ? null : Integer.toString(status);
  }

  private static void addStatus(String text, Values values) {
    ForeignSyntax.refuse(text);
    if (!text.matches("(?i)[1-5](\\d\\d|\\d?\\*|[\\dx]x)|\\*")) {
      throw new IllegalArgumentException(
          '"' + text + "\" is no HTTP status; write one such as 401, or a class such as 5xx");
    }
    values.add(text.replaceFirst("(?i)x+", "*"));
  }

  private static @Nullable String exceptionOf(Call call) {
    Throwable thrown = ((Outcome) call).exception();
    return thrown == null ? null : thrown.getClass().getName();
  }

  private static void addClass(String text, Values values) {
    ForeignSyntax.refuse(text);
    if (!text.matches("[\\p{javaJavaIdentifierPart}.*]+")) {
      throw new IllegalArgumentException(
          '"' + text + "\" is no class name; write one such as java.io.IOException, or \"*\"");
    }
    values.add(text.replace('$', '.'));
  }

  private static boolean isAmong(Values values, @Nullable Class<?> type) {
    if (type == null || type == Object.class) {
      return false;
    }
    String name = type.getName().replace('$', '.');
    return values.contains(name)
        || values.contains(name.substring(name.lastIndexOf('.') + 1))
        || isAmong(values, type.getSuperclass())
        || Stream.of(type.getInterfaces()).anyMatch(each -> isAmong(values, each));
  }
}
