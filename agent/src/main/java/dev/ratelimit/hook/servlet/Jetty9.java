package dev.ratelimit.hook.servlet;

import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Mirror;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Jetty before 12, entered where the server hands a request to its handlers. */
final class Jetty9 implements Container {
  static final String SERVER = "jetty.server.Server";

  private static final String REWRITER = "jetty.server.ForwardedRequestCustomizer";

  private final Mirror mirror;

  Jetty9(Mirror mirror) {
    this.mirror = mirror;
  }

  @Override
  public boolean mayConcern(Set<String> lineage) {
    return Lineage.hasEnding(lineage, SERVER, REWRITER);
  }

  @Override
  public List<String> methodNames() {
    return Arrays.asList("handle", "customize");
  }

  @Override
  public boolean isEntry(Candidate type, Member method) {
    return method.is("handle", "jetty.server.HttpChannel") && type.descendsFrom(SERVER);
  }

  @Override
  public Exchange open(Object server, @Nullable Object[] arguments) {
    Object channel = Container.argument(arguments, 0);
    return new ServletExchange(
        mirror, mirror.get(channel, "getRequest"), mirror.get(channel, "getResponse")) {
      @Override
      View view() {
        return new RestoredView(
            mirror,
            request,
            () -> mirror.call(channel, "getRemoteAddress"),
            name -> mirror.text(request, "getAttribute", name));
      }

      @Override
      @Nullable Object reject(Refusal refusal) {
        // Otherwise Jetty replaces the answer with a 404.
        mirror.call(request, "setHandled", true);
        return super.reject(refusal);
      }
    };
  }

  @Override
  public boolean isRewriter(Candidate type, Member method) {
    return method.is("customize", ".Connector", ".HttpConfiguration", ".Request")
        && type.name().endsWith(REWRITER);
  }

  @Override
  public void keepHost(@Nullable Object[] arguments) {
    Object request = Container.argument(arguments, 2);
    if (mirror.call(request, "getAttribute", RestoredView.HOST) == null) {
      String header = mirror.text(request, "getHeader", "Host");
      mirror.call(request, "setAttribute", RestoredView.HOST_HEADER, header);
      mirror.call(
          request, "setAttribute", RestoredView.HOST, mirror.text(request, "getServerName"));
    }
  }
}
