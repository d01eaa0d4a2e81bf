package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Admission;
import dev.ratelimit.gate.Quota;
import dev.ratelimit.rule.Outcome;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request that its thread is serving, from the first hook that it meets. */
final class Arrival implements Outcome {
  private static final int SERVER_ERROR = 500;

  final Exchange exchange;
  final View view;

  /** This, or the request's first dispatch, which a filter may end before any user is known. */
  final Arrival first;

  /** Whether rules that need the user have yet to decide. */
  boolean awaitsUser;

  /** Whether the request has reached the application while such rules were waiting. */
  boolean metFilter;

  /** Whether a filter or servlet is running whose exception would reach the container. */
  boolean inApplication;

  @Nullable Admission beforeLogin;
  @Nullable Admission afterLogin;

  private @Nullable RateLimitHeaders quotas;
  private volatile @Nullable Throwable thrown;

  Arrival(Exchange exchange, @Nullable Arrival first) {
    this.exchange = exchange;
    this.view = exchange.view();
    this.first = first == null ? this : first;
  }

  boolean awaitsEnd() {
    return (beforeLogin != null && beforeLogin.awaitsEnd())
        || (afterLogin != null && afterLogin.awaitsEnd());
  }

  /** Puts what is left to an admitted request into its response, beside what is there. */
  void announce(List<Quota> more) {
    if (!more.isEmpty()) {
      RateLimitHeaders all = first.quotas == null ? new RateLimitHeaders() : first.quotas;
      first.quotas = all;
      more.forEach(all::addQuota);
      all.byName().forEach(exchange::setHeader);
    }
  }

  void noteThrown(@Nullable Throwable exception) {
    if (exception != null && first.thrown == null) {
      first.thrown = exception;
    }
  }

  void report() {
    forEachAdmission(admission -> admission.report(this));
  }

  void release() {
    forEachAdmission(Admission::release);
  }

  /** The container may not have turned an exception into a status yet. */
  @Override
  public int status() {
    int status = exchange.status();
    return exception() != null && status < 400 ? SERVER_ERROR : status;
  }

  @Override
  public @Nullable String header(String name) {
    return exchange.responseHeader(name);
  }

  @Override
  public @Nullable Throwable exception() {
    Throwable own = first.thrown;
    return own != null ? own : exchange.failure;
  }

  private void forEachAdmission(Consumer<Admission> action) {
    if (beforeLogin != null) {
      action.accept(beforeLogin);
    }
    if (afterLogin != null) {
      action.accept(afterLogin);
    }
  }
}
