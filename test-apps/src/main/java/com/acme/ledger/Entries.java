package com.acme.ledger;

import com.acme.console.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.persistence.Entity;
import javax.persistence.EntityManager;
import javax.persistence.EntityManagerFactory;
import javax.persistence.Id;
import javax.sql.DataSource;
import org.hibernate.cfg.Configuration;

/** Books entries with Hibernate, in batches of five. */
public final class Entries {
  private final EntityManagerFactory factory;

  /** A row of the table {@code entries}. */
  @Entity(name = "entries")
  public static class Entry {
    @Id int id;
  }

  private Entries(DataSource pool) {
    Configuration settings = new Configuration().addAnnotatedClass(Entry.class);
    settings.setProperty("hibernate.jdbc.batch_size", "5");
    settings.setProperty("hibernate.hbm2ddl.auto", "create");
    settings.getProperties().put("hibernate.connection.datasource", pool);
    factory = settings.buildSessionFactory();
  }

  /** Takes the arguments of {@link Connections#pool}. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Console.serve(new Entries(Connections.pool(arguments)));
  }

  /** Books entries with consecutive ids in one transaction. */
  public void book(int firstId, int count) {
    transact(
        manager -> {
          for (int i = 0; i < count; i++) {
            Entry entry = new Entry();
            entry.id = firstId + i;
            manager.persist(entry);
          }
          manager.flush();
        });
  }

  public int rows() {
    List<Integer> ids = new ArrayList<>();
    transact(
        manager ->
            ids.addAll(
                manager.createQuery("select e.id from entries e", Integer.class).getResultList()));
    return ids.size();
  }

  private void transact(Consumer<EntityManager> work) {
    EntityManager manager = factory.createEntityManager();
    try {
      manager.getTransaction().begin();
      work.accept(manager);
      manager.getTransaction().commit();
    } catch (RuntimeException e) {
      manager.getTransaction().rollback();
      throw Failures.ofDatabase(e);
    } finally {
      manager.close();
    }
  }
}
