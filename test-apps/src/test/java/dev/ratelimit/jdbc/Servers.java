package dev.ratelimit.jdbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The ports of the database servers. Each starts when first asked for, and ends with the run. */
final class Servers {
  private static int postgresql;
  private static int mariadb;

  private Servers() {}

  static synchronized int postgresql(Class<?> suite) {
    if (postgresql == 0) {
      Server server = new Server("postgresql", suite);
      String data = "--pgdata=" + server.data();
      server.run(
          "",
          List.of(
              server.file("initdb"), data, "-Uledger", "-Atrust", "-N", "--no-locale", "-EUTF8"));
      postgresql =
          server.start(
              "ready to accept connections",
              List.of(
                  server.file("bin/postgres"),
                  "-D",
                  server.data(),
                  "-F",
                  "-h127.0.0.1",
                  "--unix_socket_directories=",
                  "--jit=off"));
    }
    return postgresql;
  }

  static synchronized int mariadb(Class<?> suite) {
    if (mariadb == 0) {
      Server server = new Server("mariadb", suite);
      List<String> command =
          List.of(
              server.file("mariadbd"),
              "--no-defaults",
              "--datadir=" + server.data(),
              "--lc-messages-dir="
                  + Path.of(server.file("english/errmsg.sys")).resolve("../..").normalize(),
              "--socket=" + server.data() + "/socket",
              "--bind-address=127.0.0.1",
              "--skip-grant-tables",
              "--skip-name-resolve",
              "--innodb-log-file-size=8M",
              "--innodb-flush-method=nosync",
              "--innodb-flush-log-at-trx-commit=0",
              "--innodb-lock-wait-timeout=120");
      List<String> bootstrap = new ArrayList<>(command);
      bootstrap.add("--bootstrap");
      server.run(
          "CREATE DATABASE ledger;\nCREATE DATABASE mysql;\nUSE mysql;\n"
              + read(server.file("_system_tables.sql")),
          bootstrap);
      mariadb = server.start("ready for connections", command);
    }
    return mariadb;
  }

  private static String read(String file) {
    try {
      return Files.readString(Path.of(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
