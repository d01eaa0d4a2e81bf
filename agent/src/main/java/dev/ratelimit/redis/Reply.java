package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.rule.Words;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A reply that a thread of the agent waits for. */
final class Reply implements Consumer<@Nullable Object> {
  private final CountDownLatch arrived = new CountDownLatch(1);
  private volatile @Nullable Object value;

  @Override
  public void accept(@Nullable Object reply) {
    value = reply;
    arrived.countDown();
  }

  /** Returns the reply, or throws if it is an error, empty or late. */
  Object await(long nanos) throws IOException {
    try {
      if (!arrived.await(nanos, TimeUnit.NANOSECONDS)) {
        throw new IOException(late(nanos));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    Object reply = value;
    if (reply == null) {
      throw new IOException("the answer is empty");
    }
    if (reply instanceof Exception) {
      throw new IOException((Exception) reply);
    }
    return reply;
  }

  static String late(long nanos) {
    return "no answer within " + Words.duration(nanos);
  }

  static List<?> list(Object reply) {
    return (List<?>) reply;
  }

  static String text(@Nullable Object reply) {
    return reply instanceof byte[] ? new String((byte[]) reply, UTF_8) : "";
  }
}
