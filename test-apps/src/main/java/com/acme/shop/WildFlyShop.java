package com.acme.shop;

import com.acme.console.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.logging.LogManager;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.servlet.ServletContextEvent;
import javax.sql.DataSource;

/** The {@link Shop} on WildFly, with some calls of every other kind. */
@SuppressWarnings("BanJNDI") // How a war finds its data source.
public final class WildFlyShop extends Opening {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    super.contextInitialized(event);
    if (event.getServletContext().getContextPath().equals("/shop")) {
      new Thread(this::serveConsole).start();
    }
  }

  public Object state() throws JMException {
    return attribute("management-root=server", "serverState");
  }

  public Object port() throws JMException {
    return attribute("socket-binding-group=standard-sockets,socket-binding=http", "boundPort");
  }

  public String logManager() {
    return LogManager.getLogManager().getClass().getName();
  }

  public String greet(String name) {
    return "hello " + name;
  }

  public int fetch(String path) throws IOException, JMException {
    URL page = new URL("http://127.0.0.1:" + port() + path);
    return ((HttpURLConnection) page.openConnection()).getResponseCode();
  }

  public boolean query(String sql) throws NamingException, SQLException {
    DataSource pool = InitialContext.doLookup("java:jboss/datasources/ExampleDS");
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      return statement.execute(sql);
    }
  }

  private void serveConsole() {
    // WildFly has emptied stdin and led stdout into its log.
    System.setIn(new FileInputStream(FileDescriptor.in));
    System.setOut(
        new PrintStream(new FileOutputStream(FileDescriptor.out)) {
          @Override
          public void println(String line) {
            // One write, so that WildFly's console cannot come between a line and its end.
            print(line + "\n");
          }
        });
    try {
      Console.serve(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object attribute(String resource, String name) throws JMException {
    return ManagementFactory.getPlatformMBeanServer()
        .getAttribute(new ObjectName("jboss.as:" + resource), name);
  }
}
