package com.acme.tenant.war;

import java.io.IOException;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import javax.servlet.GenericServlet;
import javax.servlet.ServletException;
import javax.servlet.ServletRequest;
import javax.servlet.ServletResponse;

/** The servlet of a war. It tries each kind of call twice, and tells how many went through. */
public final class Front extends GenericServlet {
  private static final long serialVersionUID = 1;

  /** An argument whose class belongs to the war. */
  public static final class Customer {
    private final String name;

    Customer(String name) {
      this.name = name;
    }

    public String getName() {
      return name;
    }
  }

  @Override
  public void service(ServletRequest request, ServletResponse response)
      throws IOException, ServletException {
    String round = request.getParameter("round");
    if (request.getParameter("inner") != null) {
      return;
    }
    URL self = new URL("http", "127.0.0.1", request.getLocalPort(), "/war/in?inner&round=" + round);
    try {
      Class.forName("org.h2.Driver");
      String url = "jdbc:h2:mem:" + round + ";DB_CLOSE_ON_EXIT=FALSE";
      try (Connection connection = DriverManager.getConnection(url);
          PreparedStatement statement =
              connection.prepareStatement("select * from information_schema.users")) {
        int methods = outOfTwo(() -> serve(new Customer(round)));
        int queries = outOfTwo(statement::execute);
        int requests = outOfTwo(() -> self.openConnection().getInputStream().read());
        response.getWriter().print(methods + "," + queries + "," + requests);
      }
      DriverManager.deregisterDriver(DriverManager.getDriver(url));
    } catch (ClassNotFoundException | SQLException e) {
      throw new ServletException(e);
    }
  }

  String serve(Customer customer) {
    return customer.getName();
  }

  private static int outOfTwo(Callable<?> call) {
    int passed = 0;
    for (int i = 0; i < 2; i++) {
      try {
        call.call();
        passed++;
      } catch (Exception refused) {
        // The count leaves it out.
      }
    }
    return passed;
  }
}
