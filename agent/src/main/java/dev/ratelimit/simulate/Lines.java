package dev.ratelimit.simulate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a plain or gzipped stream, with one character for each byte. */
final class Lines implements Closeable {
  /** A longer line is cut to this, so that a file without line breaks cannot fill the heap. */
  private static final int LONGEST = 1 << 16;

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private final InputStream in;
  private final byte[] buffer = new byte[LONGEST];

  /** As a text, since the JDK searches those many bytes at a time. */
  private String chunk = "";

  private int at;

  Lines(InputStream raw) throws IOException {
    InputStream marked = new BufferedInputStream(raw);
    marked.mark(2);
    boolean gzipped = marked.read() == 0x1f && marked.read() == 0x8b;
    marked.reset();
    in = gzipped ? new GZIPInputStream(marked, LONGEST) : marked;
  }

  /** Returns why a log could not be read. Only gzip knows that it has ended too soon. */
  static String causeOf(IOException failure) {
    return failure instanceof EOFException
        ? "the gzip data is cut short; is the file still being written or copied?"
        : String.valueOf(failure.getMessage());
  }

  /** Returns null at the end. */
  @Nullable String next() throws IOException {
    String line = nextAsWritten();
    return line != null && line.startsWith(BYTE_ORDER_MARK)
        ? line.substring(BYTE_ORDER_MARK.length())
        : line;
  }

  private @Nullable String nextAsWritten() throws IOException {
    String line = "";
    while (true) {
      int lineBreak = chunk.indexOf('\n', at);
      int end = lineBreak < 0 ? chunk.length() : lineBreak;
      String piece = chunk.substring(at, Math.min(end, at + LONGEST - line.length()));
      line = line.isEmpty() ? piece : line + piece;
      at = end + 1;
      if (lineBreak >= 0) {
        return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
      }
      int count = in.read(buffer);
      chunk = new String(buffer, 0, Math.max(0, count), ISO_8859_1);
      at = 0;
      if (count < 0) {
        return line.isEmpty() ? null : line;
      }
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
