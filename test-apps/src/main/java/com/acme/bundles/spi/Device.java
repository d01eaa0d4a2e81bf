package com.acme.bundles.spi;

import com.acme.bundles.api.Printer;

/** Lets a bundle implement {@link Printer} without importing its package. */
public interface Device extends Printer {
  String scan();
}
