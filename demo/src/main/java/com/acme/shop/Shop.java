package com.acme.shop;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.sql.SQLException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** A shop with no limits of its own. It prints its port, and runs until its input ends. */
public final class Shop extends HttpServlet {
  private static final long serialVersionUID = 1;

  private final transient Database database;
  private final transient Supplier supplier;

  private Shop(Database database, Supplier supplier) {
    this.database = database;
    this.supplier = supplier;
  }

  /** Takes the address of the partner's API, and a folder for Tomcat. */
  public static void main(String[] args) throws Exception {
    Logger.getLogger("").setLevel(Level.SEVERE);
    Shop shop = new Shop(new Database(), Supplier.connect(URI.create(args[0])));

    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(args[1]);
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "shop", shop).addMapping("/");
    tomcat.start();
    System.out.println(tomcat.getConnector().getLocalPort());

    System.in.transferTo(OutputStream.nullOutputStream());
    tomcat.stop();
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      switch (request.getServletPath()) {
        case "/login" -> {
          boolean valid = database.logIn(request.getParameter("password"));
          response.setStatus(valid ? 200 : 401);
        }
        case "/import" -> database.importOrders(Integer.parseInt(request.getParameter("rows")));
        case "/restock" -> supplier.askForStock(Integer.parseInt(request.getParameter("items")));
        default -> response.sendError(404);
      }
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }

  /** Lists when each row of a table was written, in microseconds. */
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    try {
      switch (request.getServletPath()) {
        case "/audit/logins" -> database.loginTimes().forEach(response.getWriter()::println);
        case "/audit/orders" -> database.orderTimes().forEach(response.getWriter()::println);
        default -> response.sendError(404);
      }
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }
}
