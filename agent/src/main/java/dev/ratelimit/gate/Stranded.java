package dev.ratelimit.gate;

import org.jspecify.annotations.Nullable;

/**
 * Calls whose permits could not be given back because their thread had run out of stack. A visit
 * adds itself with plain assignments under this monitor, as it can call no method then, and another
 * call or the housekeeper releases it.
 */
final class Stranded {
  volatile @Nullable Visit first;

  /** Releases them. If this runs out of stack too, they stay for the next try. */
  void rescue() {
    for (Visit visit = first; visit != null; visit = first) {
      visit.admission.release();
      synchronized (this) {
        if (first == visit) {
          first = visit.nextStranded;
        }
      }
    }
  }
}
