package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.httpserver.InboundMatch;
import dev.ratelimit.rule.Rule;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits requests in servlet containers. Of all valves, filters and servlets, the first that a
 * request meets decides on it; in Tomcat that is ahead of its authenticators. Rules that need the
 * user decide later: at the first filter that knows one, or else at the servlet.
 */
public final class ServletHook implements Hook {
  private static final String ACTIVITY = "limiting an inbound request";

  private enum Stage {
    CONTAINER,
    FILTER,
    SERVLET
  }

  private final Toolkit kit;
  private final ServletExchange exchange;
  private final Selection beforeLogin;
  private final Selection afterLogin;
  private final Site valve;
  private final Site filter;
  private final Site servlet;

  /** Makes the hook. */
  public ServletHook(Toolkit kit) {
    this.kit = kit;
    this.exchange = new ServletExchange(kit.mirror);
    this.beforeLogin = kit.select(rule -> isInbound(rule) && !rule.counting().uses("user"));
    this.afterLogin = kit.select(rule -> isInbound(rule) && rule.counting().uses("user"));
    this.valve = site(kit, Stage.CONTAINER);
    this.filter = site(kit, Stage.FILTER);
    this.servlet = site(kit, Stage.SERVLET);
  }

  private static boolean isInbound(Rule rule) {
    return rule.match() instanceof InboundMatch;
  }

  private Site site(Toolkit kit, Stage stage) {
    return kit.site(
        ACTIVITY, (caller, self, arguments) -> enter(caller, stage, arguments[0], arguments[1]));
  }

  @Override
  public boolean serves(Rule rule) {
    return rule.match() instanceof InboundMatch;
  }

  @Override
  public boolean isNeeded() {
    return !beforeLogin.isEmpty() || !afterLogin.isEmpty();
  }

  @Override
  public boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    return Lineage.hasEnding(lineage, ".Servlet", ".Filter", "catalina.Valve");
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    Site site = null;
    if (method.is("invoke", "catalina.connector.Request", "catalina.connector.Response")) {
      site = valve;
    } else if (method.is("doFilter", ".ServletRequest", ".ServletResponse", ".FilterChain")) {
      site = filter;
    } else if (method.is("service", ".ServletRequest", ".ServletResponse")) {
      site = servlet;
    }
    return site != null && method.returnType().equals("void") ? site : null;
  }

  private @Nullable Object enter(
      Caller caller, Stage stage, @Nullable Object request, @Nullable Object response) {
    if (request == null || response == null) {
      return null;
    }
    Arrival known = caller.inside(Arrival.class);
    if (known != null) {
      return skipIf(decideByUser(caller, known, stage, request), response);
    }
    if (!exchange.isHttp(request)) {
      return null;
    }
    Arrival first = afterLogin.isEmpty() ? null : exchange.firstDispatch(request);
    Arrival arrival = new Arrival(new ServletView(kit.mirror, request), first);
    Refusal refusal = first == null ? decideOnArrival(caller, arrival, request) : null;
    if (refusal == null) {
      refusal = decideByUser(caller, arrival, stage, request);
    }
    if (refusal != null) {
      return skipIf(refusal, response);
    }
    return kit.exit(kit.gate.begin(caller, arrival), (result, thrown) -> leave(arrival, request));
  }

  private @Nullable Refusal decideOnArrival(Caller caller, Arrival arrival, Object request) {
    boolean needsUser = afterLogin.matches(arrival.view);
    if (!(needsUser || beforeLogin.matches(arrival.view))
        || !exchange.markFirstDispatch(request, arrival)) {
      return null;
    }
    Visit visit = kit.gate.begin(caller, null);
    beforeLogin.claim(visit, arrival.view);
    Refusal refusal = visit.enter(arrival.view, null);
    arrival.beforeLogin = visit.outlive();
    arrival.awaitsUser = needsUser;
    return refusal;
  }

  private @Nullable Refusal decideByUser(
      Caller caller, Arrival arrival, Stage stage, Object request) {
    Arrival first = arrival.first;
    if (!first.awaitsUser || stage == Stage.CONTAINER) {
      return null;
    }
    if (!first.view.learnUserFrom(request) && stage == Stage.FILTER) {
      return null;
    }
    first.awaitsUser = false;
    Visit visit = kit.gate.begin(caller, null);
    afterLogin.claim(visit, first.view);
    Refusal refusal = visit.enter(first.view, null);
    arrival.afterLogin = visit.outlive();
    if (refusal != null && first.beforeLogin != null) {
      first.beforeLogin.refund();
    }
    return refusal;
  }

  private @Nullable Supplier<?> skipIf(@Nullable Refusal refusal, Object response) {
    if (refusal == null) {
      return null;
    }
    exchange.reject(response, refusal);
    return () -> null;
  }

  private void leave(Arrival arrival, Object request) {
    boolean goesOn = false;
    try {
      goesOn = arrival.holdsPermits() && exchange.isAsync(request);
    } finally {
      if (goesOn) {
        exchange.whenOver(request, arrival::release);
      } else {
        arrival.release();
      }
    }
  }
}
