package dev.ratelimit.httpclient;

/** What the parts of {@link HttpClientContract} work with. */
interface Sending {
  Sender courier();

  Partner partner();
}
