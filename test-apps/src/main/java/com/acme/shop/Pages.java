package com.acme.shop;

import java.io.IOException;
import java.io.InputStream;
import javax.servlet.AsyncContext;
import javax.servlet.DispatcherType;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** Every page of the shop. It counts each request that arrives, and then takes its action. */
public final class Pages extends HttpServlet {
  private static final long serialVersionUID = 1;

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Action action = Action.of(request);
    DispatcherType dispatch = request.getDispatcherType();
    if (dispatch == DispatcherType.REQUEST) {
      Visit.of(request).arrivals.incrementAndGet();
      act(action, request, response);
    } else if (dispatch == DispatcherType.ASYNC && action == Action.DEFER_IN_FILTER) {
      Visit.of(request).arrivals.incrementAndGet();
    } else if (dispatch == DispatcherType.ASYNC && action == Action.ASYNC_TWICE) {
      act(Action.ASYNC_COMPLETE, request, response);
    } else if (dispatch == DispatcherType.ASYNC && action == Action.ASYNC_DISPATCH_THROW) {
      act(Action.THROW, request, response);
    } else if (dispatch == DispatcherType.ASYNC && action == Action.ASYNC_DISPATCH_HOLD) {
      act(Action.HOLD, request, response);
    } else {
      response.getWriter().print(dispatch + " page");
    }
  }

  private static void act(Action action, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    switch (action) {
      case FORWARD:
        request.getRequestDispatcher(Shop.INNER_PAGE).forward(request, response);
        break;
      case INCLUDE:
        request.getRequestDispatcher(Shop.INNER_PAGE).include(request, response);
        break;
      case THROW:
        throw new ServletException("out of stock");
      case THROW_ERROR:
        throw new AssertionError("the stock is negative");
      case SEND_ERROR:
        response.sendError(418);
        break;
      case WARN:
        response.setHeader("X-Stock", "low");
        break;
      case HOLD:
        Visit.of(request).released.join();
        break;
      case ECHO_BODY:
        echoBody(request, response);
        break;
      case ECHO_FORM:
        request.setCharacterEncoding("ISO-8859-2");
        response.setCharacterEncoding("UTF-8");
        response.getWriter().print(request.getParameter("city"));
        break;
      case ANSWER:
        response.getWriter().print("REQUEST page");
        break;
      default:
        actLater(action, Visit.of(request), request.startAsync());
    }
  }

  private static void actLater(Action action, Visit visit, AsyncContext async)
      throws ServletException {
    // Jetty can lose a timeout that is due at once.
    async.setTimeout(action == Action.ASYNC_TIMEOUT ? 300 : 120_000);
    switch (action) {
      case ASYNC_COMPLETE:
        async.start(async::complete);
        break;
      case ASYNC_HOLD:
        completeOnRelease(visit, async);
        break;
      case ASYNC_TIMEOUT:
        break;
      case ASYNC_THROW:
        // Jetty 12 answers only when the time is up.
        async.setTimeout(2000);
        throw new ServletException("out of stock");
      default:
        async.dispatch(Shop.INNER_PAGE);
    }
  }

  private static void completeOnRelease(Visit visit, AsyncContext async) {
    new Thread(
            () -> {
              visit.released.join();
              async.complete();
            })
        .start();
  }

  private static void echoBody(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    InputStream body = request.getInputStream();
    for (int octet = body.read(); octet >= 0; octet = body.read()) {
      response.getOutputStream().write(octet);
    }
  }
}
