package com.acme.boxoffice;

import com.acme.console.Console;
import com.acme.shop.SignOnFilter;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;

/** A ticket shop on Tomcat, with the troubles that the files in config-examples are for. */
public final class BoxOffice {
  private final Tomcat tomcat = new Tomcat();
  private final AtomicInteger arrivals = new AtomicInteger();
  private final Recommendations recommendations = new Recommendations();
  private volatile Reports reports;

  public static void main(String[] arguments) throws Exception {
    Registry.disableRegistry();
    BoxOffice office = new BoxOffice();
    office.tomcat.start();
    Console.serve(office);
    System.exit(0);
  }

  private BoxOffice() {
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    context.addServletContainerInitializer(
        (none, site) -> {
          site.addServlet("counter", new Counter()).addMapping("/*");
          site.addFilter("sign-on", new SignOnFilter()).addMappingForUrlPatterns(null, true, "/*");
        },
        null);
  }

  public int port() {
    return tomcat.getConnector().getLocalPort();
  }

  public int arrivals() {
    return arrivals.get();
  }

  public void openDatabase() throws ReflectiveOperationException, SQLException {
    reports = new Reports();
  }

  public int slowQueries() {
    return Reports.SLOW_QUERIES.get();
  }

  public void finishSlowQueries() {
    Reports.FINISHED.complete(true);
  }

  public List<String> recommend(String buyer) {
    return recommendations.forBuyer(buyer);
  }

  public int recommendationCalls() {
    return recommendations.calls.get();
  }

  public void setSick(boolean sick) {
    recommendations.sick = sick;
  }

  public void holdRecommendations() {
    recommendations.answered = new CompletableFuture<>();
  }

  public void answerRecommendations() {
    recommendations.answered.complete(true);
  }

  /** Starts a program so many times, and gives the sum of its exit statuses. */
  public int launch(String program, int times) throws IOException, InterruptedException {
    int statuses = 0;
    for (int i = 0; i < times; i++) {
      statuses += new ProcessBuilder(program, "-version").start().waitFor();
    }
    return statuses;
  }

  /** Uses its own server as the proxy, which answers in the place of any partner. */
  public int callPartner(String url) throws IOException {
    InetSocketAddress self = new InetSocketAddress(InetAddress.getLoopbackAddress(), port());
    HttpURLConnection request =
        (HttpURLConnection)
            URI.create(url).toURL().openConnection(new Proxy(Proxy.Type.HTTP, self));
    return request.getResponseCode();
  }

  @SuppressWarnings("serial")
  private final class Counter extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      arrivals.incrementAndGet();
      String path = request.getRequestURI();
      if (path.equals("/login")) {
        logIn(request, response);
      } else if (path.equals("/overloaded")) {
        response.setStatus(429);
        response.setDateHeader("Retry-After", System.currentTimeMillis() + 240_000);
      } else if (path.startsWith("/reports/")) {
        try {
          reports.run(path.endsWith("/slow"));
        } catch (SQLException e) {
          response.setStatus(503);
        }
      }
    }

    private void logIn(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      if ("secret".equals(request.getParameter("password"))) {
        response.sendRedirect("/home");
      } else if (request.getParameter("form") != null) {
        response.sendRedirect("/login?error");
      } else {
        response.setStatus(401);
      }
    }
  }
}
