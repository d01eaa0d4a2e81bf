package com.acme.courier;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.Credentials;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;

/** OkHttp. */
public abstract class OkClient implements Client {
  private final OkHttpClient client =
      new OkHttpClient.Builder()
          .authenticator(
              (route, challenge) ->
                  challenge
                      .request()
                      .newBuilder()
                      .header("Authorization", Credentials.basic(USER, PASSWORD))
                      .build())
          .build();

  /** Uses {@code execute}. */
  public static final class Blocking extends OkClient {
    @Override
    Sending begin(Call call) {
      return Client.sending(() -> read(call.execute()), call::cancel);
    }
  }

  /** Uses {@code enqueue}. */
  public static final class Async extends OkClient {
    @Override
    Sending begin(Call call) {
      CompletableFuture<okhttp3.Response> outcome = new CompletableFuture<>();
      call.enqueue(
          new Callback() {
            @Override
            public void onResponse(Call same, okhttp3.Response response) {
              outcome.complete(response);
            }

            @Override
            public void onFailure(Call same, IOException failure) {
              outcome.completeExceptionally(failure);
            }
          });
      return Client.sending(() -> read(outcome.get()), call::cancel);
    }
  }

  abstract Sending begin(Call call);

  @Override
  public final Sending begin(Request request) {
    okhttp3.Request.Builder message = new okhttp3.Request.Builder().url(request.uri.toString());
    message.method(
        request.method, request.hasBody() ? RequestBody.create(null, request.body()) : null);
    request.headers.forEach(message::addHeader);
    return begin(
        client
            .newBuilder()
            .proxy(request.javaProxy())
            .connectTimeout(Duration.ofMillis(request.timeout))
            .readTimeout(Duration.ofMillis(request.timeout))
            .callTimeout(Duration.ofMillis(request.deadline))
            .build()
            .newCall(message.build()));
  }

  static Response read(okhttp3.Response response) {
    return new Response(response.code(), response.body().byteStream(), response);
  }
}
