package dev.ratelimit.bench.whole;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;

/** One HTTP connection. It shares the processors with the server, so it does the least it can. */
final class Client implements AutoCloseable {
  private static final String LENGTH = "Content-Length: ";

  private final Socket socket;
  private final BufferedReader input;

  Client(Application server) throws IOException {
    socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), server.port());
    input = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
  }

  /** Returns the status, once the whole response has come. */
  int get(String path) throws IOException {
    String request = "GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n";
    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    int status = Integer.parseInt(line().split(" ", -1)[1]);
    long length = 0;
    for (String header = line(); !header.isEmpty(); header = line()) {
      if (header.startsWith(LENGTH)) {
        length = Long.parseLong(header.substring(LENGTH.length()));
      }
    }
    if (input.skip(length) != length) {
      throw closed();
    }
    return status;
  }

  void requireOk(String path) throws IOException {
    int status = get(path);
    if (status != 200) {
      throw new IOException(path + " answered " + status);
    }
  }

  private String line() throws IOException {
    String line = input.readLine();
    if (line == null) {
      throw closed();
    }
    return line;
  }

  private static IOException closed() {
    return new IOException("the server has closed the connection");
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
