package com.acme.ledger;

import com.acme.console.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Does what {@link Entries} does, with Spring: one row alone, and the rest as a batch. */
public final class TemplateEntries {
  private static final String INSERT = "INSERT INTO entries VALUES (?)";

  private final JdbcTemplate jdbc;
  private final TransactionTemplate transactions;

  private TemplateEntries(DataSource pool) {
    jdbc = new JdbcTemplate(pool);
    transactions = new TransactionTemplate(new DataSourceTransactionManager(pool));
    jdbc.execute("DROP TABLE IF EXISTS entries");
    jdbc.execute("CREATE TABLE entries (id INT)");
  }

  /** Takes the arguments of {@link Connections#pool}. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Console.serve(new TemplateEntries(Connections.pool(arguments)));
  }

  public void book(int firstId, int count) {
    List<Object[]> rest = new ArrayList<>();
    for (int i = 1; i < count; i++) {
      rest.add(new Object[] {firstId + i});
    }
    try {
      transactions.executeWithoutResult(
          status -> {
            jdbc.update(INSERT, firstId);
            jdbc.batchUpdate(INSERT, rest);
          });
    } catch (DataAccessException e) {
      throw Failures.ofDatabase(e);
    }
  }

  public int rows() {
    return jdbc.queryForList("SELECT id FROM entries").size();
  }
}
