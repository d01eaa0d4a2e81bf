package dev.ratelimit.report.admin;

import dev.ratelimit.log.Faults;
import dev.ratelimit.log.Log;
import dev.ratelimit.report.Snapshot;
import dev.ratelimit.rule.Admin;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Listens where {@code admin.listen} says, as soon as it can. For one thread at a time. */
public final class AdminPort {
  private final Supplier<Snapshot> snapshots;
  private final Log log;
  private final Faults faults;
  private @Nullable Admin wanted;
  private @Nullable Listener listener;
  private boolean failureIsLogged;

  public AdminPort(Supplier<Snapshot> snapshots, Log log, Faults faults) {
    this.snapshots = snapshots;
    this.log = log;
    this.faults = faults;
  }

  /** Changes to these settings, or to no port. An address that stays is never closed. */
  public void configure(@Nullable Admin next) {
    if (next == null || wanted == null || !next.address().equals(wanted.address())) {
      failureIsLogged = false;
      if (listener != null) {
        listener.close();
        log.line("no longer listening on " + textOf(listener.address()));
        listener = null;
      }
    }
    wanted = next;
    if (listener != null && next != null) {
      listener.answerWith(new Routes(next, snapshots));
    }
    openIfWanted();
  }

  /** Opens the port if it should be open and is not. A failure is logged once. */
  public void openIfWanted() {
    Admin admin = wanted;
    if (admin == null || listener != null) {
      return;
    }
    try {
      listener = Listener.open(admin.address(), new Routes(admin, snapshots), faults);
      int port = listener.address().getPort();
      announce(admin, new InetSocketAddress(admin.address().getAddress(), port));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      if (!failureIsLogged) {
        failureIsLogged = true;
        log.line(
            "cannot listen on "
                + textOf(admin.address())
                + " ("
                + (e.getMessage() == null ? e : e.getMessage())
                + "); the rules hold, and the agent keeps trying");
      }
    }
  }

  private void announce(Admin admin, InetSocketAddress address) {
    String url = "http://" + textOf(address) + "/";
    boolean hasDashboard = admin.token() != null || address.getAddress().isLoopbackAddress();
    log.line(
        "metrics at "
            + url
            + (hasDashboard
                ? "metrics, dashboard at " + url
                : "metrics; off loopback, the dashboard needs admin.token"));
  }

  private static String textOf(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }
}
