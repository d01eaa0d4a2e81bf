package com.acme.shop;

import java.io.IOException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** GET tells how many of a visit's requests have arrived; DELETE lets go of those being held. */
public final class Backstage extends HttpServlet {
  private static final long serialVersionUID = 1;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.getWriter().print(Visit.of(request).arrivals.get());
  }

  @Override
  protected void doDelete(HttpServletRequest request, HttpServletResponse response) {
    Visit.of(request).released.complete(null);
  }
}
