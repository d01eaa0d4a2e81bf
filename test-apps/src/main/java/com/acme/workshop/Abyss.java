package com.acme.workshop;

import com.acme.console.Console;
import java.io.IOException;

/** Overflows its stack in and around methods, at every depth near the end. */
public final class Abyss {
  private static final int KEYS = 50;

  public static void main(String[] arguments) throws IOException {
    Console.serve(new Abyss());
  }

  /** Overflows so many times, on a thread with a small stack. */
  public void overflow(boolean recursing, int times) throws InterruptedException {
    Runnable work =
        () -> {
          for (int i = 0; i < times; i++) {
            try {
              pad(i % 64, recursing);
            } catch (StackOverflowError expected) {
              // The application survives it, as a server does.
            }
          }
        };
    Thread thread = new Thread(null, work, "abyss", 256 << 10);
    thread.start();
    thread.join();
  }

  /** Calls both methods with every key. */
  public void visit() {
    for (int key = 0; key < KEYS; key++) {
      descend(key, 0);
      touch(key);
    }
  }

  private void pad(int frames, boolean recursing) {
    if (frames > 0) {
      pad(frames - 1, recursing);
    } else if (recursing) {
      descend(0, Integer.MAX_VALUE);
    } else {
      touchOnTheWayUp(0);
    }
  }

  private void descend(int key, int levels) {
    if (levels > 0) {
      descend((key + 1) % KEYS, levels - 1);
    }
  }

  private void touchOnTheWayUp(int depth) {
    try {
      if (depth < Integer.MAX_VALUE) {
        touchOnTheWayUp(depth + 1);
      }
    } catch (StackOverflowError e) {
      // Each level tries again, with a little more room than the last.
    }
    touch(depth % KEYS);
  }

  int touch(int key) {
    return key;
  }
}
