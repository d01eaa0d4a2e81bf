package com.acme.bench;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** One servlet in an embedded Tomcat. It prints its port, and runs until its input ends. */
public final class WebShop extends HttpServlet {
  private static final long serialVersionUID = 1;
  private static final long CHECKOUT_NANOS = 2_000_000;
  private static final Lock TILL = new ReentrantLock(/* fair= */ true);

  /** The argument is a folder for Tomcat. */
  public static void main(String[] arguments) throws IOException, LifecycleException {
    Logger.getLogger("").setLevel(Level.SEVERE);
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(arguments[0]);
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
    Tomcat.addServlet(tomcat.addContext("", null), "shop", new WebShop()).addMapping("/");
    tomcat.start();
    System.out.println(tomcat.getConnector().getLocalPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    switch (request.getServletPath()) {
      case "/checkout" -> checkOut();
      case "/report" -> report(request.getLocalPort());
      default -> {}
    }
    response.setContentType("text/plain");
    response.getWriter().print("ok");
  }

  private static void checkOut() {
    TILL.lock();
    try {
      LockSupport.parkNanos(CHECKOUT_NANOS);
    } finally {
      TILL.unlock();
    }
  }

  /** Makes a call of each other kind: it is a method, writes a row and sends a request. */
  private static void report(int ownPort) throws IOException {
    URI self = URI.create("http://127.0.0.1:" + ownPort + "/");
    try (Orders orders = new Orders();
        InputStream answer = self.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      orders.insert(0, answer.readAllBytes().length);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
