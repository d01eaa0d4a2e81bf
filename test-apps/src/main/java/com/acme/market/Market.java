package com.acme.market;

import com.acme.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import javax.servlet.DispatcherType;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;

/** An API on Tomcat whose tenants share one database. */
public final class Market {
  private static final String DATABASE = "jdbc:h2:mem:market;DB_CLOSE_DELAY=-1";

  private final Tomcat tomcat = new Tomcat();
  private final AtomicInteger queries = new AtomicInteger();

  public static void main(String[] arguments) throws Exception {
    Registry.disableRegistry();
    Market market = new Market();
    market.execute("create table orders (id int); create table customers (id int)");
    market.tomcat.start();
    Console.serve(market);
    System.exit(0);
  }

  private Market() {
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "api", new Api()).setAsyncSupported(true);
    context.addServletMappingDecoded("/*", "api");
  }

  public int port() {
    return tomcat.getConnector().getLocalPort();
  }

  /** Tells how many requests have reached the database. */
  public int queries() {
    return queries.get();
  }

  public long threadsNamed(String part) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().contains(part))
        .count();
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(DATABASE);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Adds so many orders and one customer, in one batch. */
  public void importOrders(int count) throws SQLException {
    try (Connection connection = DriverManager.getConnection(DATABASE);
        Statement batch = connection.createStatement()) {
      for (int id = 0; id < count; id++) {
        batch.addBatch("insert into orders values (" + id + ")");
      }
      batch.addBatch("insert into customers values (1)");
      batch.executeBatch();
    }
  }

  /** Sends a request to the market's own health check. */
  public void ping() throws IOException {
    try (InputStream in =
        URI.create("http://127.0.0.1:" + port() + "/health").toURL().openStream()) {
      in.read();
    }
  }

  private void findOrder() throws SQLException {
    try (Connection connection = DriverManager.getConnection(DATABASE);
        PreparedStatement query =
            connection.prepareStatement("select * from orders o join customers c on o.id = c.id")) {
      query.executeQuery().close();
      queries.incrementAndGet();
    }
  }

  @SuppressWarnings("serial")
  private final class Api extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws ServletException {
      String path = request.getRequestURI();
      if (path.equals("/later") && request.getDispatcherType() == DispatcherType.REQUEST) {
        request.startAsync().dispatch();
      } else if (path.startsWith("/api/orders/")) {
        try {
          findOrder();
        } catch (SQLException e) {
          throw new ServletException(e);
        }
      }
    }
  }
}
