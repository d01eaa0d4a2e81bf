package dev.ratelimit.hook.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Mirror;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** What the agent does to a request and a response of the servlet API, in any package. */
class ServletExchange extends Exchange {
  /** Hears what a server tells one of its listeners. */
  interface Listener {
    void hear(Object listener, Method event, Object[] arguments);
  }

  ServletExchange(Mirror mirror, Object request, Object response) {
    super(mirror, request, response);
  }

  @Override
  View view() {
    return new ServletView(mirror, request);
  }

  /** Writes the response itself, since {@code sendError} would run the application's error page. */
  @Override
  @Nullable Object reject(Refusal refusal) {
    if ((Boolean) mirror.get(response, "isCommitted")) {
      return null;
    }
    try {
      Rejection rejection = new Rejection(refusal);
      mirror.call(response, "resetBuffer");
      mirror.call(response, "setStatus", rejection.status);
      rejection.headers().forEach(this::setHeader);
      mirror.call(response, "setContentType", rejection.contentType);
      write(rejection.body());
    } catch (IOException clientIsGone) {
      // The request stays refused, and there is nobody left to tell.
    }
    return null;
  }

  @Override
  void setHeader(String name, String value) {
    mirror.call(response, "setHeader", name, value);
  }

  @Override
  @Nullable String responseHeader(String name) {
    return (String) mirror.callIfAny(response, "getHeader", name);
  }

  private void write(byte[] body) throws IOException {
    OutputStream out;
    try {
      out = (OutputStream) mirror.get(response, "getOutputStream");
    } catch (IllegalStateException filterTookTheWriter) {
      ((Writer) mirror.get(response, "getWriter")).write(new String(body, UTF_8));
      return;
    }
    mirror.call(response, "setContentLength", body.length);
    out.write(body);
  }

  @Override
  void whenOver(Runnable action) {
    if (!Boolean.TRUE.equals(mirror.callIfAny(request, "isAsyncStarted"))) {
      action.run();
      return;
    }
    try {
      listen(mirror.get(request, "getAsyncContext"), "addListener", ending(action));
    } catch (IllegalStateException completedMeanwhile) {
      action.run();
    }
  }

  /** Adds a listener, of whatever interface the method of that name takes. */
  final void listen(Object source, String adder, Listener listener) {
    Class<?> type = mirror.methods(source.getClass(), adder)[0].getParameterTypes()[0];
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() != Object.class) {
            listener.hear(proxy, method, arguments);
            return null;
          }
          return method.getName().equals("equals")
              ? proxy == arguments[0]
              : method.invoke(listener);
        };
    mirror.call(
        source,
        adder,
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** An error ends a request too: Tomcat never completes one whose servlet threw after starting. */
  private Listener ending(Runnable action) {
    return (listener, event, arguments) -> {
      String name = event.getName();
      if (name.equals("onComplete") || name.equals("onError")) {
        failure = (Throwable) mirror.call(arguments[0], "getThrowable");
        action.run();
      } else if (name.equals("onStartAsync")) {
        // Starting again drops all listeners.
        mirror.call(mirror.get(arguments[0], "getAsyncContext"), "addListener", listener);
      }
    };
  }
}
