package dev.ratelimit.gate;

/** Runs work later, by the gate's {@link Clock}: possibly late, but never early. */
interface Alarm {
  void after(long nanos, Runnable work);
}
