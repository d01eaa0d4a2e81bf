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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits requests in servlet containers. Of a {@link Container}'s entry, filters and servlets, the
 * first that a request meets decides on it. Rules that need the user decide later: at the first
 * filter that knows one, or else at the servlet.
 */
public final class ServletHook implements Hook {
  private static final String ACTIVITY = "limiting an inbound request";

  private enum Stage {
    CONTAINER,
    FILTER,
    SERVLET
  }

  private final Toolkit kit;
  private final Selection beforeLogin;
  private final Selection afterLogin;
  private final List<Entrance> entrances = new ArrayList<>();
  private final Site filter;
  private final Site servlet;

  /** Makes the hook. */
  public ServletHook(Toolkit kit) {
    this.kit = kit;
    this.beforeLogin = kit.select(rule -> isInbound(rule) && !rule.counting().uses("user"));
    this.afterLogin = kit.select(rule -> isInbound(rule) && rule.counting().uses("user"));
    this.filter = site(Stage.FILTER);
    this.servlet = site(Stage.SERVLET);
    entrances.add(new Entrance(new Tomcat(kit.mirror)));
    entrances.add(new Entrance(new Jetty9(kit.mirror)));
    entrances.add(new Entrance(new Jetty12(kit.mirror)));
    entrances.add(new Entrance(new Undertow(kit.mirror)));
  }

  private static boolean isInbound(Rule rule) {
    return rule.match() instanceof InboundMatch;
  }

  private Site site(Stage stage) {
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
    return Lineage.hasEnding(lineage, ".Servlet", ".Filter")
        || entrances.stream().anyMatch(entrance -> entrance.container.mayConcern(lineage));
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    if (method.is("doFilter", ".ServletRequest", ".ServletResponse", ".FilterChain")) {
      return method.returnType().equals("void") ? filter : null;
    }
    if (method.is("service", ".ServletRequest", ".ServletResponse")) {
      return method.returnType().equals("void") ? servlet : null;
    }
    for (Entrance entrance : entrances) {
      if (entrance.container.isEntry(type, method)) {
        return entrance.entry;
      }
      if (entrance.container.isRewriter(type, method)) {
        return entrance.rewriter;
      }
    }
    return null;
  }

  private @Nullable Object enter(
      Caller caller, Stage stage, @Nullable Object request, @Nullable Object response) {
    if (request == null || response == null) {
      return null;
    }
    Arrival known = caller.inside(Arrival.class);
    if (known != null) {
      Refusal refusal = decideByUser(caller, known, stage, request);
      return refusal == null
          ? null
          : skip(new ServletExchange(kit.mirror, request, response), refusal);
    }
    return kit.mirror.has(request, "getRequestURI")
        ? arrive(caller, stage, new ServletExchange(kit.mirror, request, response))
        : null;
  }

  private Object arrive(Caller caller, Stage stage, Exchange exchange) {
    Arrival first = afterLogin.isEmpty() ? null : exchange.firstDispatch();
    Arrival arrival = new Arrival(exchange.view(), first);
    try {
      Refusal refusal = first == null ? decideOnArrival(caller, arrival, exchange) : null;
      if (refusal == null) {
        refusal = decideByUser(caller, arrival, stage, exchange.request);
      }
      if (refusal != null) {
        return skip(exchange, refusal);
      }
      if (arrival.holdsPermits() || arrival.first.awaitsUser) {
        exchange.watch();
      }
      return kit.exit(
          kit.gate.begin(caller, arrival), (result, thrown) -> leave(arrival, exchange));
    } catch (RuntimeException | Error fault) {
      // The request goes through, and nothing will hear of its end.
      arrival.release();
      throw fault;
    }
  }

  private @Nullable Refusal decideOnArrival(Caller caller, Arrival arrival, Exchange exchange) {
    boolean needsUser = afterLogin.matches(arrival.view);
    if (!(needsUser || beforeLogin.matches(arrival.view)) || !exchange.markFirstDispatch(arrival)) {
      return null;
    }
    if (needsUser) {
      arrival.view.keep();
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

  private static Supplier<@Nullable Object> skip(Exchange exchange, Refusal refusal) {
    Object result = exchange.reject(refusal);
    return () -> result;
  }

  private static void leave(Arrival arrival, Exchange exchange) {
    try {
      if (arrival.holdsPermits()) {
        exchange.whenOver(arrival::release);
      }
    } catch (RuntimeException | Error fault) {
      arrival.release();
      throw fault;
    }
  }

  /** The sites of one container. */
  private final class Entrance {
    final Container container;
    final Site entry;
    final Site rewriter;

    Entrance(Container container) {
      this.container = container;
      this.entry =
          kit.site(
              ACTIVITY,
              (caller, self, arguments) -> {
                Exchange exchange =
                    caller.inside(Arrival.class) == null ? container.open(self, arguments) : null;
                return exchange == null ? null : arrive(caller, Stage.CONTAINER, exchange);
              });
      this.rewriter =
          kit.site(
              ACTIVITY,
              (caller, self, arguments) -> {
                container.keepHost(arguments);
                return null;
              });
    }
  }
}
