package com.acme.warehouse;

import com.acme.console.Console;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import javax.sql.DataSource;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;

/** Tomcat with a connection pool, where one request makes every kind of call. */
public final class Warehouse extends Packer {
  private final Tomcat tomcat = new Tomcat();
  private final DataSource pool = newPool();
  private final PreparedStatement restock;

  public static void main(String[] arguments) throws Exception {
    Registry.disableRegistry();
    Warehouse warehouse = new Warehouse();
    warehouse.tomcat.start();
    Console.serve(warehouse);
    System.exit(0);
  }

  private Warehouse() throws ReflectiveOperationException, SQLException {
    Connection kept = pool.getConnection();
    try (Statement schema = kept.createStatement()) {
      schema.execute("CREATE TABLE stock (n INT); CREATE TABLE orders (n INT)");
    }
    restock = kept.prepareStatement("INSERT INTO stock VALUES (1)");
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("maxThreads", "10");
    tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "orders", new Orders()).addMapping("/*");
  }

  public int port() {
    return tomcat.getConnector().getLocalPort();
  }

  /** Runs a statement that was prepared at start-up. */
  public int restock() throws SQLException {
    return restock.executeUpdate();
  }

  /** Requests one of the warehouse's own pages, and gives the status. */
  public int fetch(String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection)
            URI.create("http://127.0.0.1:" + port() + path).toURL().openConnection();
    connection.setRequestProperty("Connection", "close");
    try {
      return connection.getResponseCode();
    } finally {
      connection.disconnect();
    }
  }

  private static DataSource newPool() throws ReflectiveOperationException {
    Class<?> type = Class.forName("com.zaxxer.hikari.HikariDataSource");
    Object pool = type.getConstructor().newInstance();
    type.getMethod("setJdbcUrl", String.class).invoke(pool, "jdbc:h2:mem:warehouse");
    return (DataSource) pool;
  }

  private final class Orders extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      if (!Objects.equals(request.getPathInfo(), "/order")) {
        return;
      }
      try (Connection connection = pool.getConnection();
          PreparedStatement update = connection.prepareStatement("UPDATE orders SET n = n + 1")) {
        update.executeUpdate();
        pack(request.getParameter("tenant"));
        response.setStatus(fetch("/supplier"));
      } catch (SQLException e) {
        throw new IOException(e);
      }
    }
  }
}
