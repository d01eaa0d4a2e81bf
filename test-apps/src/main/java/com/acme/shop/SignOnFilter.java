package com.acme.shop;

import java.io.IOException;
import java.security.Principal;
import javax.servlet.DispatcherType;
import javax.servlet.Filter;
import javax.servlet.FilterChain;
import javax.servlet.FilterConfig;
import javax.servlet.ServletException;
import javax.servlet.ServletRequest;
import javax.servlet.ServletResponse;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletRequestWrapper;

/** Acts as security frameworks do: answers some requests itself, and wraps the rest with a user. */
public final class SignOnFilter implements Filter {
  @Override
  public void init(FilterConfig config) {}

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    HttpServletRequest http = (HttpServletRequest) request;
    if (Action.of(http) == Action.ANSWER_IN_FILTER) {
      Visit.of(http).arrivals.incrementAndGet();
    } else if (Action.of(http) == Action.DEFER_IN_FILTER
        && http.getDispatcherType() == DispatcherType.REQUEST) {
      http.startAsync().dispatch(Shop.INNER_PAGE);
    } else {
      chain.doFilter(new SignedOn(http), response);
    }
  }

  @Override
  public void destroy() {}

  private static final class SignedOn extends HttpServletRequestWrapper {
    SignedOn(HttpServletRequest request) {
      super(request);
    }

    @Override
    public Principal getUserPrincipal() {
      String name = getHeader("X-Sign-On");
      return name == null ? super.getUserPrincipal() : () -> name;
    }

    @Override
    public String getRemoteUser() {
      Principal user = getUserPrincipal();
      return user == null ? null : user.getName();
    }
  }
}
