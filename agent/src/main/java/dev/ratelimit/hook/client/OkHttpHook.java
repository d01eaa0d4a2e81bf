package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Ending;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.hook.client.Outbound.Verdict;
import java.io.EOFException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits OkHttp 3 to 5. {@code ConnectInterceptor} runs once for each request that the cache does
 * not answer, after the application's interceptors. An enqueued call waits there too, on the
 * dispatcher's thread, where it would wait for the network. A request ends with its body.
 *
 * <p>The state of a call, which owns the permits, is a {@code StreamAllocation} up to 3.13, a
 * {@code Transmitter} in 3.14, and the {@code RealCall} itself in later versions.
 */
final class OkHttpHook extends ClientHook {
  private static final String CONNECT = ".internal.connection.ConnectInterceptor";
  private static final String BODY = ".internal.connection.Exchange$ResponseBodySource";
  private static final String ALLOCATION = ".internal.connection.StreamAllocation";
  private static final String TRANSMITTER = ".internal.connection.Transmitter";
  private static final String CALL = ".internal.connection.RealCall";
  private static final String WATCHDOG = ".AsyncTimeout$Watchdog";
  private static final int SWITCHING_PROTOCOLS = 101;

  private final Site connect = site((caller, self, chain) -> connect(caller, argument(chain, 0)));
  private final Site cancel = onEntry(this::cancel);
  private final Site endOfBody = onEntry(body -> outbound.release(stateOf(part(body, "this$0"))));

  OkHttpHook(Toolkit kit) {
    super(kit, CONNECT, BODY, ALLOCATION, TRANSMITTER, CALL);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    String name = type.name();
    switch (method.name()) {
      case "intercept":
        return name.endsWith(CONNECT) ? connect : null;
      case "complete":
        return name.endsWith(BODY) ? endOfBody : null;
      case "streamFinished":
        return name.endsWith(ALLOCATION) ? release : null;
      case "cancel":
        return name.endsWith(ALLOCATION) || name.endsWith(TRANSMITTER) || name.endsWith(CALL)
            ? cancel
            : null;
      default:
        return null;
    }
  }

  private @Nullable Object connect(Caller caller, Object chain) {
    Object state = stateOf(chain);
    if (isSet(state, "canceled")) {
      return null;
    }
    Verdict verdict = outbound.admit(caller, describe(chain), state, state);
    if (verdict.failure != null) {
      return verdict.failure;
    }
    Exit.Listener hearing = outbound.hearing(state, this::responseOf);
    return kit.exit(
        null,
        (response, thrown) -> {
          try {
            if (thrown != null && neverArrived(thrown, state)) {
              verdict.admission.refund();
            }
          } finally {
            hearing.ended(response, thrown);
          }
          if (response == null || mirror.get(response, "code").equals(SWITCHING_PROTOCOLS)) {
            outbound.release(state);
          }
        });
  }

  /** A call's timeout cancels it too, from Okio's watchdog, but is a failure of the server. */
  private void cancel(Object state) {
    kit.gate.cancel(state);
    if (Thread.currentThread().getClass().getName().endsWith(WATCHDOG)) {
      outbound.report(state, new Ending(null, new InterruptedIOException("timeout")));
    }
    outbound.abort(state);
  }

  /**
   * OkHttp keeps idle sockets longer than most servers do, and finds out by sending. So a kept
   * socket that ends without a response was most likely closed before the request.
   */
  private boolean neverArrived(Throwable thrown, Object state) {
    Object connection = mirror.field(state, "connection");
    return (thrown instanceof SocketException || thrown.getCause() instanceof EOFException)
        && !isSet(state, "canceled")
        && connection != null
        && mirror.field(connection, "http2Connection") == null
        && (Integer) part(connection, "successCount") > 0;
  }

  /** Returns the state of the call that a chain or an exchange belongs to. */
  private Object stateOf(Object holder) {
    Object state = mirror.fieldIfAny(holder, "streamAllocation");
    if (state == null) {
      state = mirror.fieldIfAny(holder, "transmitter");
    }
    return state == null ? part(holder, "call") : state;
  }

  private ClientRequest describe(Object chain) {
    Object request = mirror.get(chain, "request");
    Object url = mirror.get(request, "url");
    return new ClientRequest(mirror.get(request, "method"), name -> header(request, name))
        .to(mirror.get(url, "scheme"), mirror.get(url, "host"), mirror.get(url, "port"))
        .at(mirror.text(url, "encodedPath"), mirror.text(url, "encodedQuery"))
        .within(timeoutOf(mirror.fieldIfAny(chain, "call")));
  }

  private ClientResponse responseOf(Object response) {
    return new ClientResponse(mirror.get(response, "code"), name -> header(response, name));
  }

  private long timeoutOf(@Nullable Object call) {
    return call != null && mirror.has(call, "timeout")
        ? (Long) mirror.get(mirror.get(call, "timeout"), "timeoutNanos")
        : 0;
  }

  /** Not {@code header}, which returns the last value. */
  private @Nullable String header(Object message, String name) {
    List<?> values = (List<?>) mirror.get(message, "headers", name);
    return values.isEmpty() ? null : (String) values.get(0);
  }
}
