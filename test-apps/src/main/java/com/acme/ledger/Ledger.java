package com.acme.ledger;

import com.acme.console.Console;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An application that runs the SQL it is given, over any driver or pool. */
public final class Ledger {
  private final Connections connections;
  private final List<Session> sessions = new CopyOnWriteArrayList<>();

  private Ledger(Connections connections) {
    this.connections = connections;
  }

  /** Takes the arguments of {@link Connections#from}. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Console.serve(new Ledger(Connections.from(arguments)));
  }

  /** The body of a stored procedure, for databases that run those in Java. */
  public static void insertIntoCalled(Connection connection) throws SQLException {
    executeOn(connection, "INSERT INTO called VALUES (1)");
  }

  private static void executeOn(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Executes SQL once, or as a batch of this size, on a connection of its own. */
  public String run(String way, String sql, int batchSize) throws SQLException {
    try (Session session = new Session(connections.get(), Way.valueOf(way), sql)) {
      session.addBatch(batchSize);
      return session.execute();
    }
  }

  public String runAt(String url, String sql) throws SQLException {
    try (Session session = new Session(DriverManager.getConnection(url), Way.EXECUTE, sql)) {
      return session.execute();
    }
  }

  public int number(String query) throws SQLException {
    try (Connection connection = connections.get();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      result.getMetaData().isNullable(1); // As mappers do. Some drivers ask the server.
      result.next();
      return result.getInt(1);
    }
  }

  /** Opens a session and returns its number, which the methods below take. */
  public synchronized int open(String way, String sql) throws SQLException {
    sessions.add(new Session(connections.get(), Way.valueOf(way), sql));
    return sessions.size() - 1;
  }

  public synchronized void closeAll() throws SQLException {
    while (!sessions.isEmpty()) {
      sessions.remove(0).close();
    }
  }

  public String execute(int session) {
    return sessions.get(session).execute();
  }

  /** Executes other SQL on the session's connection. */
  public void also(int session, String sql) throws SQLException {
    executeOn(sessions.get(session).connection, sql);
  }

  public void addBatch(int session, int size) throws SQLException {
    sessions.get(session).addBatch(size);
  }

  public void addToBatch(int session, String sql) throws SQLException {
    sessions.get(session).statement.addBatch(sql);
  }

  public void clearBatch(int session) throws SQLException {
    sessions.get(session).statement.clearBatch();
  }

  public void setTimeout(int session, int seconds) throws SQLException {
    sessions.get(session).statement.setQueryTimeout(seconds);
  }

  public boolean isParked(int session) {
    return sessions.get(session).isParked();
  }

  public void cancel(int session) throws SQLException {
    sessions.get(session).statement.cancel();
  }

  public void interrupt(int session) {
    sessions.get(session).interrupt();
  }

  public void begin(int session) throws SQLException {
    sessions.get(session).connection.setAutoCommit(false);
  }

  public void commit(int session) throws SQLException {
    sessions.get(session).connection.commit();
  }

  public void rollback(int session) throws SQLException {
    sessions.get(session).connection.rollback();
  }

  /** Identifies the driver's connection, of this class, that the next borrower gets. */
  public int nextConnection(String driversClass) throws SQLException, ClassNotFoundException {
    try (Connection connection = connections.get()) {
      return System.identityHashCode(connection.unwrap(Class.forName(driversClass)));
    }
  }

  /** Does what pools and frameworks do around an application's statements. */
  public boolean keepHouse(int session) throws SQLException {
    Connection connection = sessions.get(session).connection;
    DatabaseMetaData about = connection.getMetaData();
    about.getSQLKeywords();
    about.getTypeInfo().close();
    about.getTables(connection.getCatalog(), connection.getSchema(), "none", null).close();
    about.getColumns(null, null, "none", "%").close();
    connection.setTransactionIsolation(connection.getTransactionIsolation());
    connection.setAutoCommit(false);
    connection.rollback(connection.setSavepoint());
    connection.commit();
    connection.rollback();
    return connection.isValid(60);
  }
}
