package com.acme.plain;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;

/** Loads next to nothing until its input ends, and then works once. */
public final class Sleeper {
  private Sleeper() {}

  public static void main(String[] arguments) throws IOException {
    System.in.read();
    Set<String> outcomes = ConcurrentHashMap.newKeySet();
    try {
      outcomes.add(work());
    } catch (RejectedExecutionException refused) {
      outcomes.add("refused");
    }
    for (String outcome : outcomes) {
      System.out.println(outcome);
    }
  }

  static String work() {
    return "worked";
  }
}
