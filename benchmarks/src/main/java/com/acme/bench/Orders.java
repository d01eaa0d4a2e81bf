package com.acme.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** A table in an H2 database in memory, where a statement is as cheap as it ever gets. */
public final class Orders implements AutoCloseable {
  private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:");

  Orders() throws SQLException {
    execute("create table orders (id bigint primary key, item varchar(20), amount int)");
  }

  /**
   * For each number that it reads, inserts that many rows and prints the nanoseconds taken.
   *
   * @param arguments the number of rows for which a statement is prepared once
   */
  public static void main(String[] arguments) throws IOException, SQLException {
    int rowsPerStatement = Integer.parseInt(arguments[0]);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Orders orders = new Orders()) {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        long start = System.nanoTime();
        int rows = Integer.parseInt(line);
        for (int first = 0; first < rows; first += rowsPerStatement) {
          orders.insert(first, Math.min(rows, first + rowsPerStatement));
        }
        long nanos = System.nanoTime() - start;
        orders.execute("truncate table orders");
        System.out.println(nanos);
      }
    }
  }

  /** Executes and commits each row by itself. */
  void insert(int firstId, int endId) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("insert into orders values (?, ?, ?)")) {
      for (int id = firstId; id < endId; id++) {
        insert.setLong(1, id);
        insert.setString(2, "teapot");
        insert.setInt(3, id % 10);
        insert.executeUpdate();
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
