package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * A text of a call by which {@link MatchIndex} finds rules, such as its path. The text's words are
 * its parts and its beginnings: {@code /a/b} has {@code a}, {@code b}, {@code /a} and {@code /a/b}.
 */
public final class Aspect {
  /** Keeps the words of a huge glob from taking the square of its length. */
  private static final int LONGEST_BEGINNING = 200;

  private final char separator;
  private final BiConsumer<Call, Consumer<String>> reader;

  /** Makes an aspect whose reader tells each such text that a call has. */
  public Aspect(char separator, BiConsumer<Call, Consumer<String>> reader) {
    this.separator = separator;
    this.reader = reader;
  }

  /** Returns the words of a glob that no star has a share in. */
  List<String> wordsOf(String glob) {
    List<String> words = new ArrayList<>();
    boolean starred = false;
    for (int start = 0, end; start < glob.length(); start = end + 1) {
      end = glob.indexOf(separator, start);
      end = end < 0 ? glob.length() : end;
      String part = glob.substring(start, end);
      if (part.contains("*")) {
        starred = true;
      } else if (!part.isEmpty()) {
        words.add(part);
        if (start > 0 && !starred && end <= LONGEST_BEGINNING) {
          words.add(glob.substring(0, end));
        }
      }
    }
    return words;
  }

  /** Tells the {@link String#hashCode} of each word of a call, without making the strings. */
  void hashWords(Call call, IntConsumer hashes) {
    reader.accept(call, text -> hashWords(text, hashes));
  }

  private void hashWords(String text, IntConsumer hashes) {
    int beginning = 0;
    int part = 0;
    for (int at = 0, start = 0; at <= text.length(); at++) {
      char next = at < text.length() ? text.charAt(at) : separator;
      if (next != separator) {
        part = 31 * part + next;
      } else {
        if (at > start) {
          hashes.accept(part);
          if (start > 0) {
            hashes.accept(beginning);
          }
        }
        part = 0;
        start = at + 1;
      }
      beginning = 31 * beginning + next;
    }
  }
}
