package dev.ratelimit.soak;

import dev.ratelimit.redis.Server;

/** The versions of the depot's rules file. Most rules stay all along, so that leaks add up. */
record DepotRules(Server redis) {
  static final int MAX_KEYS = 500;
  static final int GIFTS = 50;

  String usual() {
    return lasting("sliding-window", 1);
  }

  String changed() {
    return lasting("sliding-log", 2);
  }

  /** Has hooks put into classes that had none, under names that no earlier round has used. */
  String enlarged(int round) {
    return changed()
        + """
        rules {
          labels-%1$d { method = com.acme.depot.Printer.label, key = arg0, limit = 1/h }
          outbound-%1$d { http-client {}, limit = 50/s, concurrency = 2 }
        }
        """
            .formatted(round);
  }

  String broken(int round) {
    return usual() + (round % 2 == 0 ? "rules {" : "rules.gifts.limt-" + round + " = 1/h");
  }

  private String lasting(String window, int factor) {
    return """
        redis { url = %1$s, namespace = soak, timeout = 250ms }
        rules {
          visits {
            http-server.path = /track, key = query.customer, max-keys = %2$d
            limit = %5$d0/min, algorithm = %4$s, count-when.status = 200, block-for = 2s
          }
          queries { jdbc.table = parcels, limit = %5$d5/s, concurrency = 2 }
          gifts {
            method = com.acme.depot.Depot.gift, key = arg0, max-keys = %2$d
            limit = %3$d/day, algorithm = %4$s
          }
          shipping {
            method = com.acme.depot.Depot.ship, key = arg0, max-keys = %2$d
            limit = [%5$d0/s, 100000/h], max-wait = 500ms, store = redis
          }
          quotes { method = com.acme.depot.Depot.quote, limit = %5$d0/s, burst = 5, max-wait = 1s }
        }
        """
        .formatted(redis.url(), MAX_KEYS, GIFTS, window, 2 * factor);
  }
}
