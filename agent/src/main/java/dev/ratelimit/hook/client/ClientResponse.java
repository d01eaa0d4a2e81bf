package dev.ratelimit.hook.client;

import dev.ratelimit.rule.Outcome;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The head of a response as a hook has read it from its client. */
final class ClientResponse implements Outcome {
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int UNAVAILABLE = 503;
  private static final Pattern SECONDS = Pattern.compile("\\d++(?:\\.\\d++)?");

  private final int status;
  private final Function<String, @Nullable String> headers;

  ClientResponse(Object status, Function<String, @Nullable String> headers) {
    this.status = (Integer) status;
    this.headers = headers;
  }

  @Override
  public int status() {
    return status;
  }

  @Override
  public @Nullable String header(String name) {
    return headers.apply(name);
  }

  /** A date counts from the response's own, if it has one, so the server's clock may be off. */
  @Override
  public long pause() {
    String asked =
        status == TOO_MANY_REQUESTS || status == UNAVAILABLE ? header("Retry-After") : null;
    if (asked == null) {
      return 0;
    }
    if (SECONDS.matcher(asked.trim()).matches()) {
      return (long) (Double.parseDouble(asked) * TimeUnit.SECONDS.toNanos(1));
    }
    Instant until = dateOf(asked);
    if (until == null) {
      return 0;
    }
    Instant sent = dateOf(header("Date"));
    Instant from = sent == null ? Instant.now() : sent;
    // In any finer unit, a far year would overflow.
    long seconds = until.getEpochSecond() - from.getEpochSecond();
    return seconds <= 0 ? 0 : TimeUnit.SECONDS.toNanos(seconds) - from.getNano();
  }

  private static @Nullable Instant dateOf(@Nullable String text) {
    try {
      return text == null
          ? null
          : DateTimeFormatter.RFC_1123_DATE_TIME.parse(text.trim(), Instant::from);
    } catch (DateTimeParseException noDate) {
      return null;
    }
  }
}
