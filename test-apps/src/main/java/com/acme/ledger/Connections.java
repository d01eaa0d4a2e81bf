package com.acme.ledger;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Where the ledger gets its connections. */
interface Connections {
  Connection get() throws SQLException;

  /** Takes either a URL, or a DataSource class and calls of its setters as {@code setUrl=VALUE}. */
  static Connections from(String... arguments) throws ReflectiveOperationException {
    if (arguments[0].startsWith("jdbc:")) {
      return () -> DriverManager.getConnection(arguments[0]);
    }
    return pool(arguments)::getConnection;
  }

  static DataSource pool(String... arguments) throws ReflectiveOperationException {
    DataSource source =
        Class.forName(arguments[0]).asSubclass(DataSource.class).getConstructor().newInstance();
    for (int i = 1; i < arguments.length; i++) {
      String[] setter = arguments[i].split("=", 2);
      Object value = setter[1];
      Class<?> type = String.class;
      if (setter[1].matches("\\d+")) {
        value = Integer.valueOf(setter[1]);
        type = int.class;
      } else if (setter[1].matches("true|false")) {
        value = Boolean.valueOf(setter[1]);
        type = boolean.class;
      }
      source.getClass().getMethod(setter[0], type).invoke(source, value);
    }
    return source;
  }
}
