package dev.ratelimit.gate;

import java.util.function.Consumer;

/** Where a rule keeps what its keys have used. */
interface Store {
  /** Returns the key's cell. It may be retired before it is locked. */
  Cell cell(String key);

  /**
   * Returns the cell of a key whose cell was retired. It evicts none, or a call of several keys
   * could push out its own cells for ever.
   */
  Cell successor(String key);

  /** Forgets keys that have nothing in use. */
  void sweep(long now);

  /** Visits every cell, holding no lock. One that is in the middle of a move may be missed. */
  void forEach(Consumer<Cell> action);

  void resize(int maxKeys, long now);

  void clear();

  long size();
}
