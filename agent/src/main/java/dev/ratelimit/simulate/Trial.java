package dev.ratelimit.simulate;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Passage;
import dev.ratelimit.gate.Passage.Fate;
import dev.ratelimit.gate.VirtualGate;
import dev.ratelimit.log.Faults;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.simulate.Clients.Client;
import dev.ratelimit.simulate.Timeline.Series;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some rules at work on a virtual clock, with a ledger for each. */
final class Trial {
  private final VirtualGate virtual;
  private final IdentityHashMap<Limiter, Ledger> ledgers = new IdentityHashMap<>();
  private final List<Limiter> limiters;
  private final List<Limiter> matching = new ArrayList<>();

  /** Starts the clock. The gate has no shared store, so every rule counts as in a single JVM. */
  Trial(List<Rule> rules, long origin, long chartStep, int mostClients, Log log) {
    virtual = new VirtualGate(origin, new Faults(log));
    virtual.gate.load(rules);
    limiters = virtual.gate.limiters();
    for (Limiter limiter : limiters) {
      ledgers.put(limiter, new Ledger(limiter, new Timeline(origin, chartStep), mostClients));
    }
  }

  void replay(LoggedRequest request) {
    matching.clear();
    for (int i = 0; i < limiters.size(); i++) {
      if (limiters.get(i).rule().match().test(request)) {
        matching.add(limiters.get(i));
      }
    }
    if (!matching.isEmpty()) {
      virtual.advanceTo(request.time);
      String address = request.peer == null ? "(no address)" : request.peer;
      follow(virtual.arrive(matching, request), address, request.duration, request.outcome());
    }
  }

  /** Makes a call under the first rule. */
  void call(long time, String client, long cost, long duration) {
    virtual.advanceTo(time);
    Limiter limiter = limiters.get(0);
    String key = limiter.rule().counting().isKeyed() ? client : Counting.SHARED;
    follow(virtual.arrive(limiter, key, cost), client, duration, null);
  }

  /** Lets the calls that wait or run come to their end, and returns the ledger of a rule. */
  Ledger finish(int rule) {
    virtual.drain();
    return ledgerOf(limiters.get(rule));
  }

  private void follow(Passage passage, String address, long duration, @Nullable Outcome outcome) {
    long arrivedAt = virtual.now();
    Entry[] entries = new Entry[passage.rules()];
    for (int i = 0; i < entries.length; i++) {
      Ledger ledger = ledgerOf(passage.limiter(i));
      Predicate<Outcome> countWhen = passage.limiter(i).rule().policies().countWhen;
      boolean counts = countWhen == null || outcome == null || countWhen.test(outcome);
      entries[i] =
          new Entry(
              ledger,
              ledger.offer(passage.key(i), address, arrivedAt, passage.cost(i), counts),
              counts);
    }
    passage.enter(
        Rule.FOREVER,
        () -> {
          for (int i = 0; i < entries.length; i++) {
            entries[i].close(passage, i, arrivedAt);
          }
          passage.endAfter(duration, outcome);
        });
  }

  private Ledger ledgerOf(Limiter limiter) {
    return Objects.requireNonNull(ledgers.get(limiter));
  }

  /** A call in one rule's ledger. */
  private static final class Entry {
    private final Ledger ledger;
    private final Client client;
    private final boolean counts;

    Entry(Ledger ledger, Client client, boolean counts) {
      this.ledger = ledger;
      this.client = client;
      this.counts = counts;
    }

    void close(Passage passage, int rule, long arrivedAt) {
      Fate fate = passage.fate(rule);
      if (fate == Fate.REFUSED) {
        ledger.refuse(client, arrivedAt);
      } else if (fate == Fate.REFUSED_BY_ANOTHER) {
        ledger.refusedByAnother();
      } else {
        long wentAt = passage.wentAt(rule);
        ledger.timeline.add(fate == Fate.DELAYED ? Series.DELAYED : Series.ADMITTED, wentAt);
        if (fate == Fate.DELAYED) {
          ledger.delay(client, wentAt - arrivedAt);
        }
        if (counts) {
          ledger.charge(client, wentAt, passage.cost(rule));
        }
      }
    }
  }
}
