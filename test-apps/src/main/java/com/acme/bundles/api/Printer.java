package com.acme.bundles.api;

/** What a bundle of interfaces exports. */
public interface Printer {
  String print();
}
