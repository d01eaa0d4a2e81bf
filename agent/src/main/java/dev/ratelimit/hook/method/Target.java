package dev.ratelimit.hook.method;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Lineage;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One rule's interest in one method. */
final class Target {
  final Limiter limiter;

  /** The value of the key {@code method}, which overrides and proxies share with the original. */
  final String method;

  /** Where the method is only inherited by the class that the rule names: that class's names. */
  private final Set<String> heirs;

  private final ClassValue<Boolean> isHeir =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !Collections.disjoint(Lineage.namesOf(type), heirs);
        }
      };

  Target(Limiter limiter, String method, Set<String> heirs) {
    this.limiter = limiter;
    this.method = method;
    this.heirs = heirs;
  }

  /** Returns whether the rule covers the method whatever its receiver. */
  boolean coversAll() {
    return heirs.isEmpty();
  }

  boolean covers(@Nullable Object receiver) {
    return coversAll() || receiver == null || isHeir.get(receiver.getClass());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Target)) {
      return false;
    }
    Target that = (Target) other;
    return limiter == that.limiter && method.equals(that.method) && heirs.equals(that.heirs);
  }

  @Override
  public int hashCode() {
    return Objects.hash(limiter, method, heirs);
  }
}
