package dev.ratelimit.gate;

/** Where a rule keeps what its keys have used. */
interface Store {
  /** Returns the key's cell. It may be retired before it is locked; then ask again. */
  Cell cell(String key, long now);

  /** Forgets keys that have nothing in use. */
  void sweep(long now);

  long size();
}
