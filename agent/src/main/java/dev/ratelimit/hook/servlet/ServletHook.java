package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.hook.servlet.Requests.Stage;
import dev.ratelimit.kind.httpserver.InboundMatch;
import dev.ratelimit.kind.httpserver.InboundRequest;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where requests come in: a servlet {@link Container}'s entry, filters and servlets. */
public final class ServletHook implements Hook {
  private static final String ACTIVITY = "limiting an inbound request";

  private final Toolkit kit;
  private final Requests requests;
  private final List<Entrance> entrances = new ArrayList<>();
  private final Set<String> methodNames = new HashSet<>(Arrays.asList("doFilter", "service"));
  private final Site filter;
  private final Site servlet;

  /** Makes the hook. */
  public ServletHook(Toolkit kit, Log log) {
    this.kit = kit;
    this.requests = new Requests(kit, log);
    this.filter = site(Stage.FILTER);
    this.servlet = site(Stage.SERVLET);
    add(new Tomcat(kit.mirror));
    add(new Jetty9(kit.mirror));
    add(new Jetty12(kit.mirror));
    add(new Undertow(kit.mirror));
  }

  private void add(Container container) {
    entrances.add(new Entrance(container));
    methodNames.addAll(container.methodNames());
  }

  /** Returns the request that the current thread is serving, as its client sent it. */
  public static @Nullable InboundRequest served() {
    Arrival arrival = Caller.current().inside(Arrival.class);
    return arrival == null ? null : arrival.first.view;
  }

  private Site site(Stage stage) {
    return kit.site(
        ACTIVITY,
        (caller, self, arguments) -> requests.enter(caller, stage, arguments[0], arguments[1]));
  }

  @Override
  public boolean serves(Rule rule) {
    return rule.match() instanceof InboundMatch;
  }

  @Override
  public boolean isNeeded() {
    return requests.areOfInterest();
  }

  @Override
  public boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    return Lineage.hasEnding(lineage, ".Servlet", ".Filter")
        || entrances.stream().anyMatch(entrance -> entrance.container.mayConcern(lineage));
  }

  @Override
  public boolean meet(Candidate type) {
    return type.shape().declaresAny(methodNames);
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
                return exchange == null ? null : requests.arrive(caller, Stage.CONTAINER, exchange);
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
