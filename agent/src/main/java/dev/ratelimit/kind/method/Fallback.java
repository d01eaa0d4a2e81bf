package dev.ratelimit.kind.method;

import dev.ratelimit.rule.Answer;
import dev.ratelimit.rule.Setting;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a {@code method} rule's {@code reject} says: a class to throw, or a value to return. */
public final class Fallback implements Answer {
  private static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";

  /** Null where a value is returned. */
  public final @Nullable String thrown;

  /** As {@link Setting#raw} gives it. */
  public final @Nullable Object value;

  /** Reads the block, and records its mistakes on it. */
  Fallback(Setting reject) {
    int problemsBefore = reject.problemCount();
    reject.allowOnly(Arrays.asList("throw", "return", "status", "body", "content-type"));
    for (String name : Arrays.asList("status", "body", "content-type")) {
      reject.get(name).hasNoEffect("on method calls; use throw or return");
    }
    if (reject.problemCount() == problemsBefore
        && reject.get("throw").isPresent() == reject.get("return").isPresent()) {
      reject.problem("reject takes either throw = CLASS or return = VALUE");
    }
    thrown = reject.get("throw").one(Fallback::className);
    value = reject.get("return").raw();
  }

  private static String className(String text) {
    if (!text.matches(NAME + "(\\." + NAME + ")*+")) {
      throw new IllegalArgumentException(
          '"' + text + "\" is no class name; write one such as java.lang.IllegalStateException");
    }
    return text;
  }

  @Override
  public String describe() {
    if (thrown != null) {
      return " with " + thrown;
    }
    return " and return " + ("".equals(value) ? "an empty text" : value);
  }
}
