package com.acme.ledger;

import com.acme.console.Console;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.startup.Tomcat;

/** Writes a row for each request, on Tomcat with HikariCP and H2. */
public final class WebLedger extends HttpServlet {
  private static final long serialVersionUID = 1;

  private final transient Tomcat tomcat = new Tomcat();
  private final transient Connections connections;

  private WebLedger(Connections connections) {
    this.connections = connections;
  }

  public static void main(String[] arguments) throws Exception {
    WebLedger ledger =
        new WebLedger(
            Connections.from(
                "com.zaxxer.hikari.HikariDataSource", "setJdbcUrl=jdbc:h2:mem:ledger"));
    ledger.execute("create table entries (amount int)");
    ledger.tomcat.setPort(0);
    ledger.tomcat.getConnector().setProperty("address", "127.0.0.1");
    Tomcat.addServlet(ledger.tomcat.addContext("", null), "ledger", ledger).addMapping("/");
    ledger.tomcat.start();
    Console.serve(ledger);
    System.exit(0);
  }

  public int port() {
    return tomcat.getConnector().getLocalPort();
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      execute("insert into entries values (1)");
    } catch (SQLException e) {
      response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    }
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = connections.get();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
