package com.acme.depot;

import com.acme.console.Console;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.net.HttpURLConnection;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;

/**
 * Keeps itself busy with every kind of call, for ever new customers, and remembers none of them.
 */
public final class Depot {
  private static final String DATABASE = "jdbc:h2:mem:depot;DB_CLOSE_DELAY=-1";
  private static final String REGULAR = "regular";

  private final Tomcat tomcat = new Tomcat();
  private final Crew crew = new Crew();
  private final AtomicLong customers = new AtomicLong();

  public static void main(String[] arguments) throws Exception {
    Registry.disableRegistry();
    try (Connection connection = DriverManager.getConnection(DATABASE);
        Statement schema = connection.createStatement()) {
      schema.execute("create table parcels (id int)");
    }
    Depot depot = new Depot();
    depot.tomcat.start();
    Console.serve(depot);
    System.exit(0);
  }

  private Depot() {
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("maxThreads", "10");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "tracking", new Tracking()).addMapping("/*");
  }

  /** Begins a shift. */
  public void open() {
    crew.hire("visit", 2, 40, () -> track(newCustomer()));
    crew.hire("regular visit", 1, 40, () -> track(REGULAR));
    crew.hire("gift", 1, 3, () -> gift(newCustomer()));
    crew.hire("regular gift", 1, 20, () -> gift(REGULAR));
    crew.hire("ship", 2, 10, () -> ship(newCustomer()));
    crew.hire("regular ship", 2, 20, () -> ship(REGULAR));
    crew.hire("quote", 3, 10, () -> quote().get(1, TimeUnit.MINUTES));
    crew.hire("label", 1, 10, () -> Printer.label(newCustomer()));
  }

  /** Ends the shift. See {@link Crew#dismiss}. */
  public String close() throws InterruptedException {
    return crew.dismiss();
  }

  public long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .mapToLong(afterCollection -> afterCollection == null ? 0 : afterCollection.getUsed())
        .sum();
  }

  public long metaspace() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .mapToLong(pool -> pool.getUsage().getUsed())
        .sum();
  }

  /** Counts all but the console's threads, which come and go with its commands. */
  public long threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !thread.getName().startsWith("command-"))
        .count();
  }

  public long descriptors() {
    return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
        .getOpenFileDescriptorCount();
  }

  String gift(String customer) {
    return "done";
  }

  String ship(String customer) {
    return "done";
  }

  CompletableFuture<String> quote() {
    return CompletableFuture.completedFuture("done");
  }

  private String newCustomer() {
    return "customer-" + customers.incrementAndGet();
  }

  private int track(String customer) throws IOException {
    int port = tomcat.getConnector().getLocalPort();
    URI page = URI.create("http://127.0.0.1:" + port + "/track?customer=" + customer);
    HttpURLConnection request = (HttpURLConnection) page.toURL().openConnection();
    request.setRequestProperty("Connection", "close");
    request.setReadTimeout(60_000);
    int status = request.getResponseCode();
    InputStream body = status < 400 ? request.getInputStream() : request.getErrorStream();
    body.close();
    return status;
  }

  private static final class Tracking extends HttpServlet {
    private static final long serialVersionUID = 1L;

    /** Each statement has a text of its own, as in code that puts values into its SQL. */
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      String sql = "select * from parcels where id = " + request.getQueryString().hashCode();
      try (Connection connection = DriverManager.getConnection(DATABASE);
          PreparedStatement query = connection.prepareStatement(sql)) {
        query.executeQuery().close();
      } catch (SQLException e) {
        throw new IOException(e);
      }
    }
  }
}
