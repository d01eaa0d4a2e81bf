package com.acme.courier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** What to send: a URL, then any of the words {@code NAME=VALUE} that the fields are read from. */
public final class Request {
  /** The body of every POST and PUT. */
  public static final String BODY = "parcel";

  final URI uri;
  final String method;

  /** The words whose name starts with {@code X-}. */
  final Map<String, String> headers = new HashMap<>();

  /** The milliseconds to connect, and for each read. */
  final int timeout;

  /** The milliseconds for the whole call, or 0. */
  final int deadline;

  /** The port of a proxy on loopback, or 0. */
  final int proxy;

  /** Which of a library's ways to send to use. */
  final String way;

  Request(String text) {
    String[] words = text.trim().split(" +", -1);
    for (int i = 1; i < words.length; i++) {
      String[] pair = words[i].split("=", 2);
      headers.put(pair[0], pair[1]);
    }
    uri = URI.create(words[0]);
    method = headers.getOrDefault("method", "GET");
    timeout = Integer.parseInt(headers.getOrDefault("timeout", "120000"));
    deadline = Integer.parseInt(headers.getOrDefault("deadline", "0"));
    proxy = Integer.parseInt(headers.getOrDefault("proxy", "0"));
    way = headers.getOrDefault("way", "");
    headers.keySet().removeIf(name -> !name.startsWith("X-"));
  }

  boolean hasBody() {
    return method.equals("POST") || method.equals("PUT");
  }

  byte[] body() {
    return BODY.getBytes(UTF_8);
  }

  Proxy javaProxy() {
    return proxy == 0
        ? Proxy.NO_PROXY
        : new Proxy(
            Proxy.Type.HTTP, new InetSocketAddress(InetAddress.getLoopbackAddress(), proxy));
  }
}
