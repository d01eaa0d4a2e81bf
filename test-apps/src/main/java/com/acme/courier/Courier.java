package com.acme.courier;

import com.acme.console.Console;
import com.acme.courier.Client.Response;
import com.acme.courier.Client.Sending;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sends {@link Request}s through the {@link Client} that its argument names. An outcome is the
 * status, or {@code IOException: MESSAGE} for any subclass of that, or another exception's text.
 */
public final class Courier {
  static final Authenticator CREDENTIALS =
      new Authenticator() {
        @Override
        protected PasswordAuthentication getPasswordAuthentication() {
          return new PasswordAuthentication(Client.USER, Client.PASSWORD.toCharArray());
        }
      };

  private final Client client;
  private final AtomicInteger numbers = new AtomicInteger();
  private final Map<Integer, Errand> errands = new ConcurrentHashMap<>();
  private final Map<Integer, Response> responses = new ConcurrentHashMap<>();

  private static final class Errand {
    final Sending sending;
    final FutureTask<String> outcome;
    final Thread thread;

    Errand(Sending sending) {
      this.sending = sending;
      this.outcome = new FutureTask<>(() -> outcomeOf(sending::await));
      this.thread = new Thread(outcome);
    }
  }

  private Courier(Client client) {
    this.client = client;
  }

  public static void main(String[] arguments) throws Exception {
    Class<? extends Client> type = Class.forName(arguments[0]).asSubclass(Client.class);
    Console.serve(new Courier(type.getConstructor().newInstance()));
  }

  static InputStream noBody() {
    return new ByteArrayInputStream(new byte[0]);
  }

  public String send(String request) {
    return outcomeOf(() -> client.begin(new Request(request)).await());
  }

  /** Begins a request on this thread, leaves the rest to another, and returns its number. */
  public int start(String request) throws Exception {
    Errand errand = new Errand(client.begin(new Request(request)));
    int number = numbers.incrementAndGet();
    errands.put(number, errand);
    errand.thread.setDaemon(true);
    errand.thread.start();
    return number;
  }

  public String outcome(int errand) throws Exception {
    return errands.get(errand).outcome.get();
  }

  public void cancel(int errand) {
    errands.get(errand).sending.cancel();
  }

  public void interrupt(int errand) {
    errands.get(errand).thread.interrupt();
  }

  /** Gets the head of a response, and returns the number to go on with. */
  public int open(String request) throws Exception {
    int number = numbers.incrementAndGet();
    responses.put(number, client.begin(new Request(request)).await());
    return number;
  }

  public void read(int response) throws IOException {
    drain(responses.get(response).body);
  }

  public void close(int response) throws IOException {
    responses.get(response).end.close();
  }

  public void forget(int response) {
    responses.remove(response);
  }

  public void collectGarbage() {
    System.gc();
  }

  private static String outcomeOf(Callable<Response> call) {
    try {
      Response response = call.call();
      try {
        drain(response.body);
      } finally {
        response.end.close();
      }
      return String.valueOf(response.status);
    } catch (Exception e) {
      Throwable cause = e instanceof ExecutionException ? e.getCause() : e;
      return cause instanceof IOException ? "IOException: " + cause.getMessage() : cause.toString();
    }
  }

  private static void drain(InputStream body) throws IOException {
    while (body.read() >= 0) {
      // Only the end matters.
    }
  }
}
