package com.acme.office;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/** An argument that holds one text in every place that a key can reach. */
public final class Order {
  private final String reference;
  private final Customer customer;

  Order(String text) {
    reference = text;
    customer = new Customer(text);
  }

  public Customer getCustomer() {
    return customer;
  }

  public Map<String, String> getTags() {
    return Collections.singletonMap("region", reference);
  }

  public List<String> getLines() {
    return Collections.singletonList(reference);
  }

  public String[] getCodes() {
    return new String[] {"same", reference};
  }

  @SuppressWarnings("DoNotCallSuggester")
  public String getBroken() {
    throw new IllegalStateException("not loaded");
  }

  /** A second step on the way to a key. */
  public static final class Customer {
    private final String name;

    Customer(String name) {
      this.name = name;
    }

    public String getId() {
      return name;
    }
  }
}
