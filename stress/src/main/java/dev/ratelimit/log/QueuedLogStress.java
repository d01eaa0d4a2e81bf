package dev.ratelimit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Lines come faster than a log that was blocked can write them. */
@JCStressTest
@Outcome(id = "0", expect = ACCEPTABLE, desc = "Each line was written, or counted as dropped.")
@State
public class QueuedLogStress {
  private static final int ROOM = 2;
  private static final int LINES = 20;

  private final CompletableFuture<Boolean> unblocked = new CompletableFuture<>();
  private final AtomicInteger unaccounted = new AtomicInteger();
  private final QueuedLog log = new QueuedLog(new Reader(), ROOM, Daemons.named("log"));

  private final class Reader extends OutputStream {
    @Override
    public void write(int oneByte) {
      throw new UnsupportedOperationException("a line is written whole");
    }

    @Override
    public void write(byte[] line, int start, int length) {
      unblocked.join();
      // A line is "1", and a notice begins with the number of lines that it stands for.
      String number = new String(line, start, length, UTF_8).replaceAll("\\D", "");
      unaccounted.addAndGet(-Integer.parseInt(number));
    }
  }

  @Actor
  public void first() {
    write(LINES);
  }

  @Actor
  public void second() {
    write(LINES / 2);
    unblocked.complete(true);
    write(LINES / 2);
  }

  /** The last drops are told only before another line. */
  @Arbiter
  public void after(I_Result r) {
    log.flush();
    write(1);
    log.close();
    r.r1 = unaccounted.get();
  }

  private void write(int lines) {
    for (int i = 0; i < lines; i++) {
      unaccounted.incrementAndGet();
      log.line("1");
    }
  }
}
