package dev.ratelimit.hook.client;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Notes;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Limits {@code HttpURLConnection}, and HTTPS, which delegates to it.
 *
 * <p>Nearly every request begins in {@code plainConnect}, redirects and answers to a challenge
 * included. An answer on the socket that brought the challenge begins in {@code
 * checkReuseConnection}, and the silent retry after a lost response in {@code openServer}. A
 * request ends with the head of its response, since many applications never read or close the body.
 */
final class UrlConnectionHook extends ClientHook {
  private static final String CONNECTION = "sun.net.www.protocol.http.HttpURLConnection";
  private static final String SECURE_CONNECTION =
      "sun.net.www.protocol.https.AbstractDelegateHttpsURLConnection";
  private static final String SOCKET_CLIENT = "sun.net.www.http.HttpClient";
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/\\S+ +([2-9]\\d\\d)");

  /** The application may ask a connection for many things, and each would try to connect again. */
  private final Notes<String> refused = new Notes<>();

  /** Connections that have a socket, and have yet to show whether they send a GET or a POST. */
  private final Notes<Boolean> undecided = new Notes<>();

  private final Site write = site((caller, self, none) -> write(caller, self));
  private final Site connect = site((caller, self, none) -> connect(caller, self));
  private final Site reuse = site((caller, self, none) -> reuse(caller, self));
  private final Site mayFail = site((caller, self, none) -> releaseOnFailure(self));
  private final Site read = site((caller, self, none) -> read(caller, self));
  private final Site await = site(this::await);
  private final Site resend = site((caller, self, none) -> resend(caller, self));

  UrlConnectionHook(Toolkit kit) {
    super(kit, CONNECTION, SECURE_CONNECTION, SOCKET_CLIENT);
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    switch (type.name()) {
      case CONNECTION:
        return connectionSite(method.name());
      case SECURE_CONNECTION:
        return method.is("connect") ? mayFail : null;
      case SOCKET_CLIENT:
        return method.is("openServer") ? resend : method.name().equals("parseHTTP") ? await : null;
      default:
        return null;
    }
  }

  private @Nullable Site connectionSite(String method) {
    switch (method) {
      case "plainConnect":
        return connect;
      case "checkReuseConnection":
        return reuse;
      case "getOutputStream":
        return write;
      case "getInputStream":
        return read;
      case "disconnect":
        return abort;
      default:
        return null;
    }
  }

  @Override
  public void tidy() {
    super.tidy();
    refused.tidy();
    undecided.tidy();
  }

  private @Nullable Object connect(Caller caller, Object connection) {
    // Once it has a response, a connection sends nothing more, though it may open a socket.
    if (isSet(connection, "connected") || mirror.field(connection, "inputStream") != null) {
      return null;
    }
    Reading reading = caller.inside(Reading.class);
    HttpURLConnection http = (HttpURLConnection) connection;
    if ((reading == null || reading.connection != connection)
        && http.getDoOutput()
        && http.getRequestMethod().equals("GET")) {
      // A GET becomes a POST if its body is opened, and until then nothing is sent.
      undecided.put(connection, true);
      return null;
    }
    IOException failure = decide(caller, connection);
    return failure != null ? failure : releaseOnFailure(connection);
  }

  private @Nullable Object write(Caller caller, Object connection) {
    IOException failure = decideLate(caller, connection, "POST");
    return failure != null ? failure : releaseOnFailure(connection);
  }

  /** Also repeats a late refusal, as a connection that has its socket would not connect again. */
  private @Nullable IOException decideLate(Caller caller, Object connection, String method) {
    if (undecided.get(connection) == null) {
      return null;
    }
    IOException failure = decide(caller, connection, method);
    if (failure == null) {
      undecided.remove(connection);
    } else if (mirror.field(connection, "http") != null) {
      mirror.call(part(connection, "http"), "closeServer");
    }
    return failure;
  }

  private @Nullable Object reuse(Caller caller, Object connection) {
    Object socket = mirror.field(connection, "reuseClient");
    if (socket == null || isSet(connection, "connected") || opensTunnel(connection)) {
      return null;
    }
    IOException failure = decide(caller, connection);
    if (failure != null) {
      mirror.call(socket, "closeServer");
    }
    return failure;
  }

  private Object read(Caller caller, Object connection) {
    IOException failure = decideLate(caller, connection, "GET");
    if (failure != null) {
      return failure;
    }
    return kit.exit(
        kit.gate.begin(caller, new Reading(connection)),
        (result, thrown) -> outbound.release(connection, thrown));
  }

  private Object await(Caller caller, Object socket, @Nullable Object[] arguments) {
    Object connection = argument(arguments, arguments.length - 1);
    Visit visit =
        kit.gate.begin(caller, new Awaiting(connection, socket, isSet(socket, "cachedHttpClient")));
    Object head = argument(arguments, 0);
    return opensTunnel(connection)
        ? visit
        : kit.exit(visit, outbound.hearing(connection, parsed -> responseOf(head)));
  }

  private boolean opensTunnel(Object connection) {
    return "SETUP".equals(mirror.text(connection, "tunnelState"));
  }

  /** Returns null for an interim response, and for one that is not HTTP. */
  private @Nullable ClientResponse responseOf(Object head) {
    Matcher line = STATUS_LINE.matcher(String.valueOf(mirror.text(head, "getValue", 0)));
    return line.lookingAt()
        ? new ClientResponse(
            Integer.valueOf(line.group(1)), name -> mirror.text(head, "findValue", name))
        : null;
  }

  /**
   * A kept socket that brings no response was most likely closed by the server while it was idle.
   * The request then never arrived, and what it paid holds for the second try.
   */
  private @Nullable Object resend(Caller caller, Object socket) {
    Awaiting awaiting = caller.inside(Awaiting.class);
    return awaiting == null || awaiting.socket != socket || awaiting.socketWasKept
        ? null
        : decide(caller, awaiting.connection);
  }

  private @Nullable IOException decide(Caller caller, Object connection) {
    return decide(caller, connection, ((HttpURLConnection) connection).getRequestMethod());
  }

  private @Nullable IOException decide(Caller caller, Object connection, String method) {
    String earlier = refused.get(connection);
    if (earlier != null) {
      return new InterruptedIOException(earlier);
    }
    ClientRequest request = describe((HttpURLConnection) connection, method);
    IOException failure = outbound.admit(caller, request, connection, connection).failure;
    if (failure != null) {
      refused.put(connection, String.valueOf(failure.getMessage()));
      // Otherwise getResponseCode() would hide the refusal behind the challenge before it.
      mirror.call(part(connection, "responses"), "reset");
    }
    return failure;
  }

  private ClientRequest describe(HttpURLConnection connection, String method) {
    URL url = connection.getURL();
    return new ClientRequest(
            method,
            // Not getRequestProperty, which hides Authorization.
            name -> mirror.text(part(connection, "requests"), "findValue", name))
        .to(url.getProtocol(), url.getHost(), url.getPort())
        .at(url.getPath(), url.getQuery());
  }

  /** Marks a thread that wants the response of a connection. */
  private static final class Reading {
    final Object connection;

    Reading(Object connection) {
      this.connection = connection;
    }
  }

  /** Marks a thread that has sent a request and reads the head of its response. */
  private static final class Awaiting {
    final Object connection;
    final Object socket;
    final boolean socketWasKept;

    Awaiting(Object connection, Object socket, boolean socketWasKept) {
      this.connection = connection;
      this.socket = socket;
      this.socketWasKept = socketWasKept;
    }
  }
}
