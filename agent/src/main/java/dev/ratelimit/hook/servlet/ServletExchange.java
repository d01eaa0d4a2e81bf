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
final class ServletExchange {
  private static final String FIRST_DISPATCH = "dev.ratelimit.arrival";

  private final Mirror mirror;

  ServletExchange(Mirror mirror) {
    this.mirror = mirror;
  }

  boolean isHttp(Object request) {
    return mirror.has(request, "getRequestURI");
  }

  /**
   * Returns true once per request. The mark is needed because Tomcat's valves see an asynchronous
   * dispatch as a new request, and because a filter may go on with the chain on another thread.
   */
  boolean markFirstDispatch(Object request, Arrival arrival) {
    boolean dispatched =
        mirror.has(request, "getDispatcherType")
            && !"REQUEST".equals(mirror.text(request, "getDispatcherType"));
    if (dispatched || firstDispatch(request) != null) {
      return false;
    }
    mirror.call(request, "setAttribute", FIRST_DISPATCH, arrival);
    return true;
  }

  @Nullable Arrival firstDispatch(Object request) {
    Object mark = mirror.call(request, "getAttribute", FIRST_DISPATCH);
    return mark instanceof Arrival ? (Arrival) mark : null;
  }

  /** Writes the response itself, since {@code sendError} would run the application's error page. */
  void reject(Object response, Refusal refusal) {
    if ((Boolean) mirror.get(response, "isCommitted")) {
      return;
    }
    try {
      Rejection rejection = new Rejection(refusal);
      mirror.call(response, "resetBuffer");
      mirror.call(response, "setStatus", Rejection.STATUS);
      rejection.headers().forEach((name, value) -> mirror.call(response, "setHeader", name, value));
      mirror.call(response, "setContentType", Rejection.CONTENT_TYPE);
      write(response, rejection.body());
    } catch (IOException clientIsGone) {
      // The request stays refused, and there is nobody left to tell.
    }
  }

  private void write(Object response, byte[] body) throws IOException {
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

  boolean isAsync(Object request) {
    return mirror.has(request, "isAsyncStarted") && (Boolean) mirror.get(request, "isAsyncStarted");
  }

  /**
   * Runs the action, maybe twice, when an asynchronous request fails or completes. Tomcat never
   * completes one whose servlet threw after starting it.
   */
  void whenOver(Object request, Runnable action) {
    boolean listening = false;
    try {
      Object context = mirror.get(request, "getAsyncContext");
      Class<?> type =
          mirror.methods(context.getClass(), "addListener").get(0).getParameterTypes()[0];
      Object listener =
          Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Ending(action));
      mirror.call(context, "addListener", listener);
      listening = true;
    } catch (IllegalStateException completedMeanwhile) {
      // The action runs below.
    } finally {
      if (!listening) {
        action.run();
      }
    }
  }

  /** An {@code AsyncListener}. */
  private final class Ending implements InvocationHandler {
    private final Runnable action;

    Ending(Runnable action) {
      this.action = action;
    }

    @Override
    public @Nullable Object invoke(Object listener, Method method, Object[] arguments)
        throws ReflectiveOperationException {
      switch (method.getName()) {
        case "onComplete":
        case "onError":
          action.run();
          return null;
        case "onStartAsync":
          // Starting again drops all listeners.
          mirror.call(mirror.get(arguments[0], "getAsyncContext"), "addListener", listener);
          return null;
        case "equals":
          return listener == arguments[0];
        default:
          return method.getDeclaringClass() == Object.class ? method.invoke(this) : null;
      }
    }
  }
}
