package com.acme.courier;

import java.io.Closeable;
import java.io.InputStream;
import java.util.concurrent.Callable;

/**
 * An HTTP library, as the courier uses it. It follows redirects, answers challenges, retries as it
 * does by default, and keeps at most a few connections to a server.
 */
public interface Client {
  String USER = "ann";
  String PASSWORD = "hush";

  /** An asynchronous client sends the request here. A blocking one only prepares it. */
  Sending begin(Request request) throws Exception;

  /** A request on its way. */
  interface Sending {
    /** Returns as early as the library allows, with the body unread. */
    Response await() throws Exception;

    /** Ends the request from another thread, in the library's own way. */
    void cancel();
  }

  /** The head of a response, and what to read and close. */
  final class Response {
    final int status;
    final InputStream body;
    final Closeable end;

    Response(int status, InputStream body, Closeable end) {
      this.status = status;
      this.body = body;
      this.end = end;
    }

    Response(int status, InputStream body) {
      this(status, body, body);
    }
  }

  /** Puts a {@link Sending} together. */
  static Sending sending(Callable<Response> await, Runnable cancel) {
    return new Sending() {
      @Override
      public Response await() throws Exception {
        return await.call();
      }

      @Override
      public void cancel() {
        cancel.run();
      }
    };
  }
}
