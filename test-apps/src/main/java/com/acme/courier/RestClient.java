package com.acme.courier;

import java.io.IOException;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.web.client.ResourceAccessException;
import org.springframework.web.client.RestTemplate;

/** Spring's {@code RestTemplate}. A request's way names its request factory. */
public final class RestClient implements Client {
  @Override
  public Sending begin(Request request) throws ReflectiveOperationException {
    String factory = "org.springframework.http.client." + request.way + "ClientHttpRequestFactory";
    RestTemplate template =
        new RestTemplate(
            Class.forName(factory)
                .asSubclass(ClientHttpRequestFactory.class)
                .getConstructor()
                .newInstance());
    return Client.sending(() -> post(template, request), () -> {});
  }

  private static Response post(RestTemplate template, Request request) throws IOException {
    try {
      template.postForObject(request.uri, Request.BODY, String.class);
      return new Response(200, Courier.noBody());
    } catch (ResourceAccessException e) {
      throw (IOException) e.getCause();
    }
  }
}
