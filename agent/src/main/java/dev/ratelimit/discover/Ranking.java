package dev.ratelimit.discover;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the busiest subjects of one kind in bounded memory, by the Space-Saving method. When the
 * table is full its lighter half goes, and newcomers are credited with the most that a subject
 * which went can have had. So junk displaces junk, and a subject with more than one in {@link
 * #KEPT} of the calls is there at the end, whenever it began.
 */
final class Ranking {
  static final int KEPT = 1000;
  static final int LISTED = 20;

  private final Map<Subject, Count> counts = new HashMap<>();
  private final Count all = new Count(0);
  private long credit;

  private static final class Count {
    final long credit;
    long calls;
    long peak;
    long second;
    long inSecond;

    Count(long credit) {
      this.credit = credit;
    }

    void add(long more, long now) {
      // A thread that read the clock before another may come after it.
      inSecond = now > second ? more : inSecond + more;
      second = Math.max(second, now);
      calls += more;
      peak = Math.max(peak, inSecond);
    }

    long weight() {
      return credit + calls;
    }
  }

  /** Counts calls that concern each of these subjects, in that second since the watch began. */
  synchronized void add(Collection<Subject> subjects, long calls, long second) {
    all.add(calls, second);
    for (Subject subject : subjects) {
      counts.computeIfAbsent(subject, unused -> new Count(credit)).add(calls, second);
      if (counts.size() >= 2 * KEPT) {
        dropLighterHalf();
      }
    }
  }

  synchronized int size() {
    return counts.size();
  }

  synchronized Traffic.Section section() {
    Traffic.Section section = new Traffic.Section();
    section.calls = all.calls;
    section.peak = all.peak;
    section.hasMore = counts.size() > LISTED;
    counts.entrySet().stream()
        .sorted(
            comparingLong((Map.Entry<Subject, Count> each) -> -each.getValue().calls)
                .thenComparing(each -> each.getKey().name)
                .thenComparing(each -> each.getKey().verb))
        .limit(LISTED)
        .forEachOrdered(each -> section.busiest.add(entry(each.getKey(), each.getValue())));
    return section;
  }

  private void dropLighterHalf() {
    List<Map.Entry<Subject, Count>> entries = new ArrayList<>(counts.entrySet());
    entries.sort(comparingLong(each -> each.getValue().weight()));
    for (Map.Entry<Subject, Count> light : entries.subList(0, KEPT)) {
      credit = Math.max(credit, light.getValue().weight());
      counts.remove(light.getKey());
    }
  }

  private static Traffic.Entry entry(Subject subject, Count count) {
    Traffic.Entry entry = new Traffic.Entry();
    entry.verb = subject.verb;
    entry.name = subject.name;
    entry.calls = count.calls;
    entry.peak = count.peak;
    return entry;
  }
}
