package com.acme.shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** The shop's tables, in memory. The database itself stamps each row with its time. */
final class Database {
  private static final String URL = "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1";
  private static final String WRITTEN =
      "written timestamp(6) with time zone default current_timestamp";

  Database() throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement()) {
      statement.execute("create table logins (valid boolean, " + WRITTEN + ")");
      statement.execute("create table orders (id int primary key, " + WRITTEN + ")");
    }
  }

  boolean logIn(String password) throws SQLException {
    boolean valid = "open sesame".equals(password);
    try (Connection connection = DriverManager.getConnection(URL);
        PreparedStatement insert =
            connection.prepareStatement("insert into logins (valid) values (?)")) {
      insert.setBoolean(1, valid);
      insert.executeUpdate();
    }
    return valid;
  }

  void importOrders(int rows) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        PreparedStatement insert =
            connection.prepareStatement("merge into orders (id) key (id) values (?)")) {
      for (int id = 0; id < rows; id++) {
        insert.setInt(1, id);
        insert.executeUpdate();
      }
    }
  }

  List<Long> loginTimes() throws SQLException {
    return times("select written from logins");
  }

  List<Long> orderTimes() throws SQLException {
    return times("select written from orders");
  }

  private static List<Long> times(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<Long> times = new ArrayList<>();
      while (rows.next()) {
        times.add(ChronoUnit.MICROS.between(Instant.EPOCH, rows.getObject(1, Instant.class)));
      }
      return times;
    }
  }
}
