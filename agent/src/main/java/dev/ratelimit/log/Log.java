package dev.ratelimit.log;

/** The agent's own log. No method blocks or throws, and a message always stays one line of text. */
public interface Log {
  void line(String message);
}
