package com.acme.workshop;

import com.acme.console.Console;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs statements on a database in memory. */
public final class Queries {
  public static void main(String[] arguments) throws IOException {
    Console.serve(new Queries());
  }

  public boolean execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = connection.createStatement()) {
      return statement.execute(sql);
    }
  }
}
