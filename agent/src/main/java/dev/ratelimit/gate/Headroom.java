package dev.ratelimit.gate;

/**
 * Overflows a stack that is about to, before a call enters a table or a line or takes a permit: an
 * overflow half way through would leave them broken for every thread.
 */
final class Headroom {
  private static final int FRAMES = 16;

  /** Not final, so that the compiler cannot work the descent out in advance. */
  @SuppressWarnings("FieldCanBeFinal")
  private static long seed = 1;

  private Headroom() {}

  /** Throws {@link StackOverflowError} unless a good kilobyte of stack is left. */
  static void require() {
    descend(FRAMES, seed, seed, seed, seed, seed, seed, seed, seed);
  }

  /** Each value is used after the call, so each takes room in the frame. */
  private static long descend(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    if (frames == 0) {
      return a;
    }
    long below = descend(frames - 1, b, c, d, e, f, g, h, a + frames);
    return (((((((below + a) ^ b) + c) ^ d) + e) ^ f) + g) ^ h;
  }
}
