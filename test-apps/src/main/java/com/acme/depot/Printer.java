package com.acme.depot;

/**
 * Has no lambda, since the JVM makes a class's lambdas anew whenever the class is retransformed.
 */
final class Printer {
  private Printer() {}

  static String label(String customer) {
    return "done";
  }
}
