package com.acme.bundles.laser;

import com.acme.bundles.spi.Device;

/** The content of a bundle that exports nothing. */
public final class Laser implements Device {
  @Override
  public String print() {
    return "printed";
  }

  @Override
  public String scan() {
    return "scanned";
  }

  public String warmUp() {
    return "warm";
  }
}
