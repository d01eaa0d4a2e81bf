package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Quota;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.httpserver.InboundMatch;
import dev.ratelimit.kind.httpserver.Response;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Rule;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides on inbound requests, at the first stage that each meets. Rules that need the user decide
 * later: at the first filter that knows one, or else at the servlet.
 */
final class Requests {
  enum Stage {
    CONTAINER,
    FILTER,
    SERVLET
  }

  private final Toolkit kit;
  private final Log log;
  private final AtomicBoolean toldOfUnmet = new AtomicBoolean();
  private final Selection beforeLogin;
  private final Selection afterLogin;
  private final Selection needOutcome;

  // Rules of other kinds that have keys of the request.
  private final Selection readRequest;
  private final Selection readUser;
  private final Selection readRewritten;

  Requests(Toolkit kit, Log log) {
    this.kit = kit;
    this.log = log;
    this.beforeLogin = kit.select(rule -> isInbound(rule) && !rule.counting().uses("user"));
    this.afterLogin = kit.select(rule -> isInbound(rule) && rule.counting().uses("user"));
    this.needOutcome = kit.select(rule -> isInbound(rule) && rule.policies().needOutcome());
    this.readRequest = using(kit, "request");
    this.readUser = using(kit, "request.user");
    this.readRewritten =
        using(kit, "request.client-ip", "request.host", "request.header.X-Forwarded-For");
  }

  private static Selection using(Toolkit kit, String... keys) {
    return kit.select(rule -> Stream.of(keys).anyMatch(rule.counting()::uses));
  }

  private static boolean alwaysHasHeaders(Rule rule) {
    Object answer = rule.policies().answer;
    return answer instanceof Response && ((Response) answer).alwaysHasHeaders;
  }

  private static boolean isInbound(Rule rule) {
    return rule.match() instanceof InboundMatch;
  }

  boolean areOfInterest() {
    return !beforeLogin.isEmpty() || !afterLogin.isEmpty() || !readRequest.isEmpty();
  }

  @Nullable Object enter(
      Caller caller, Stage stage, @Nullable Object request, @Nullable Object response) {
    if (request == null || response == null) {
      return null;
    }
    Arrival known = caller.inside(Arrival.class);
    if (known != null) {
      Refusal refusal = decideByUser(caller, known, stage, request);
      return refusal == null
          ? hearOfException(known)
          : skip(new ServletExchange(kit.mirror, request, response), refusal);
    }
    return kit.mirror.has(request, "getRequestURI")
        ? arrive(caller, stage, new ServletExchange(kit.mirror, request, response))
        : null;
  }

  /** Most containers catch what the application throws before their entry would see it. */
  private @Nullable Object hearOfException(Arrival arrival) {
    if (arrival.inApplication || needOutcome.isEmpty()) {
      return null;
    }
    arrival.inApplication = true;
    return kit.exit(
        null,
        (result, thrown) -> {
          arrival.inApplication = false;
          arrival.noteThrown(thrown);
        });
  }

  Object arrive(Caller caller, Stage stage, Exchange exchange) {
    boolean linksDispatches =
        !(afterLogin.isEmpty() && needOutcome.isEmpty() && readRequest.isEmpty());
    Arrival first = linksDispatches ? exchange.firstDispatch() : null;
    Arrival arrival = new Arrival(exchange, first);
    arrival.inApplication = stage != Stage.CONTAINER;
    try {
      Refusal refusal = first == null ? decideOnArrival(caller, arrival, exchange) : null;
      if (refusal == null) {
        refusal = decideByUser(caller, arrival, stage, exchange.request);
      }
      if (refusal != null) {
        return skip(exchange, refusal);
      }
      if (arrival.awaitsEnd() || arrival.first.awaitsUser) {
        exchange.watch(() -> kit.inCallback(arrival::report));
      } else if (first == null) {
        return kit.gate.begin(caller, arrival); // No rule cares how this request ends.
      }
      return kit.exit(kit.gate.begin(caller, arrival), (result, thrown) -> leave(arrival, thrown));
    } catch (RuntimeException | Error fault) {
      // The request goes through, and nothing will hear of its end.
      arrival.release();
      throw fault;
    }
  }

  private @Nullable Refusal decideOnArrival(Caller caller, Arrival arrival, Exchange exchange) {
    boolean needsUser = !afterLogin.matching(arrival.view).isEmpty();
    List<Limiter> matching = beforeLogin.matching(arrival.view);
    if (!(needsUser || !readRequest.isEmpty() || !matching.isEmpty())
        || !exchange.markFirstDispatch(arrival)) {
      return null;
    }
    if (needsUser || !readRewritten.isEmpty()) {
      arrival.view.keep();
    }
    if (needsUser || !readRequest.isEmpty()) {
      arrival.view.keepTarget();
    }
    Visit visit = kit.gate.begin(caller, null);
    boolean announces = false;
    for (Limiter limiter : matching) {
      visit.claim(limiter, arrival.view);
      announces |= alwaysHasHeaders(limiter.rule());
    }
    Refusal refusal = visit.enter(arrival.view, null);
    if (refusal == null && !(needsUser || announces || visit.awaitsEnd())) {
      visit.end(); // Nothing needs the claims any more, so the thread can use them again.
      return null;
    }
    arrival.beforeLogin = visit.outlive();
    arrival.awaitsUser = needsUser;
    if (refusal == null) {
      arrival.announce(Quota.of(arrival.beforeLogin, Requests::alwaysHasHeaders));
    }
    return refusal;
  }

  private @Nullable Refusal decideByUser(
      Caller caller, Arrival arrival, Stage stage, Object request) {
    Arrival first = arrival.first;
    boolean wantsUser = first.awaitsUser || (first.view.user() == null && !readUser.isEmpty());
    if (!wantsUser || stage == Stage.CONTAINER) {
      return null;
    }
    arrival.metFilter = true;
    if ((!first.view.learnUserFrom(request) && stage == Stage.FILTER) || !first.awaitsUser) {
      return null;
    }
    first.awaitsUser = false;
    Visit visit = kit.gate.begin(caller, null);
    afterLogin.claim(visit, first.view);
    Refusal refusal = visit.enter(first.view, null);
    arrival.afterLogin = visit.outlive();
    if (refusal == null) {
      arrival.announce(Quota.of(arrival.afterLogin, Requests::alwaysHasHeaders));
    } else if (first.beforeLogin != null) {
      first.beforeLogin.refund();
    }
    return refusal;
  }

  private static Supplier<@Nullable Object> skip(Exchange exchange, Refusal refusal) {
    Object result = exchange.reject(refusal);
    return () -> result;
  }

  private void leave(Arrival arrival, @Nullable Throwable thrown) {
    try {
      arrival.noteThrown(thrown);
      if (arrival.metFilter && arrival.first.awaitsUser && !toldOfUnmet.getAndSet(true)) {
        log.line(
            "a filter took a request that had no user, so rules that use \"user\" have not seen"
                + " it; to limit such requests, add a rule on client-ip. This is logged once.");
      }
      if (arrival.awaitsEnd()) {
        arrival.exchange.whenOver(
            () -> {
              kit.inCallback(arrival::report);
              kit.inCallback(arrival::release);
            });
      }
    } catch (RuntimeException | Error fault) {
      arrival.release();
      throw fault;
    }
  }
}
