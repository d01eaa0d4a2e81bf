package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Mirror;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tomcat, entered at whichever valve comes first, and so before any authenticator. */
final class Tomcat implements Container {
  /** A request reaches these only through a valve of the engine. */
  private static final String[] NEVER_FIRST = {
    "catalina.core.StandardHostValve",
    "catalina.authenticator.AuthenticatorBase",
    "catalina.core.StandardContextValve",
    "catalina.core.StandardWrapperValve"
  };

  private final Mirror mirror;

  Tomcat(Mirror mirror) {
    this.mirror = mirror;
  }

  @Override
  public boolean mayConcern(Set<String> lineage) {
    return Lineage.hasEnding(lineage, "catalina.Valve");
  }

  @Override
  public List<String> methodNames() {
    return Arrays.asList("invoke");
  }

  @Override
  public boolean isEntry(Candidate type, Member method) {
    return method.is("invoke", "catalina.connector.Request", "catalina.connector.Response")
        && method.returnType().equals("void")
        && !Lineage.hasEnding(type.name(), NEVER_FIRST);
  }

  @Override
  public @Nullable Exchange open(Object valve, @Nullable Object[] arguments) {
    Object request = arguments[0];
    Object response = arguments[1];
    if (request == null || response == null) {
      return null;
    }
    return new ServletExchange(mirror, request, response) {
      @Override
      View view() {
        return new Unchanged(mirror, request);
      }

      /** A valve cannot tell, and so need not ask. */
      @Override
      boolean isDispatched() {
        return false;
      }
    };
  }

  /** {@code RemoteIpValve} overwrites the address, the host and headers for all that follows it. */
  private static final class Unchanged extends ServletView {
    private @Nullable Map<String, List<String>> headers;
    private @Nullable String peer;
    private @Nullable String host;

    Unchanged(Mirror mirror, Object request) {
      super(mirror, request);
    }

    @Override
    void keep() {
      peer = super.peer();
      host = super.rawHost();
      Map<String, List<String>> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (String name : listOf(mirror.call(request, "getHeaderNames"))) {
        copy.put(name, super.headers(name));
      }
      headers = copy;
    }

    @Override
    protected @Nullable String rawHost() {
      return headers == null ? super.rawHost() : host;
    }

    @Override
    protected List<String> headers(String name) {
      return headers == null
          ? super.headers(name)
          : headers.getOrDefault(name, Collections.emptyList());
    }

    /** Spares the enumeration of all its lines. */
    @Override
    protected @Nullable String header(String name) {
      return headers == null ? mirror.text(request, "getHeader", name) : super.header(name);
    }

    @Override
    protected @Nullable String peer() {
      return headers == null ? super.peer() : peer;
    }
  }
}
