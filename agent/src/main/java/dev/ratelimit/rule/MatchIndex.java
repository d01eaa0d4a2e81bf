package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Narrows many matches of one kind down to those that a call may pass, so that its cost does not
 * grow with the rules that are about other calls.
 *
 * <p>A match is filed under one word of each of its globs, the rarest among all the matches. One
 * that has no such words is a candidate for every call. Words are compared by their hashes alone,
 * since a candidate too many only fails its test.
 */
public final class MatchIndex {
  /** Testing this many is as quick as looking them up. */
  private static final int FEW = 4;

  private static final int[] NONE = {};

  private final int[] unfiled;
  private final Aspect[] aspects;
  private final @Nullable Entry[] table;

  /** Indexes the matches by their positions in the list. */
  public MatchIndex(List<Match> matches) {
    Map<String, Integer> uses = matches.size() > FEW ? countWords(matches) : null;
    Set<Aspect> read = new LinkedHashSet<>();
    Map<Integer, int[]> filed = new HashMap<>();
    int[] rest = NONE;
    for (int position = 0; position < matches.size(); position++) {
      int[] alone = {position};
      Filing filing = uses == null ? null : rarestFiling(matches.get(position), uses);
      if (filing == null) {
        rest = union(rest, alone);
      } else {
        read.add(filing.aspect);
        for (String word : filing.words) {
          filed.merge(word.hashCode(), alone, MatchIndex::union);
        }
      }
    }
    unfiled = rest;
    aspects = read.toArray(new Aspect[0]);
    table = new Entry[Integer.highestOneBit(4 * filed.size() + 1)];
    for (Map.Entry<Integer, int[]> word : filed.entrySet()) {
      int slot = slotOf(word.getKey());
      table[slot] = new Entry(word.getKey(), word.getValue(), table[slot]);
    }
  }

  /** Returns the positions to test, ascending and each once. The array must not be changed. */
  public int[] candidates(Call call) {
    if (aspects.length == 0) {
      return unfiled;
    }
    Search search = new Search();
    for (Aspect aspect : aspects) {
      aspect.hashWords(call, search);
    }
    return search.found;
  }

  private int slotOf(int hash) {
    return (hash ^ (hash >>> 16)) & (table.length - 1);
  }

  private static Map<String, Integer> countWords(List<Match> matches) {
    Map<String, Integer> uses = new HashMap<>();
    for (Match match : matches) {
      for (Map.Entry<Aspect, List<String>> setting : match.globs().entrySet()) {
        for (String glob : setting.getValue()) {
          setting.getKey().wordsOf(glob).forEach(word -> uses.merge(word, 1, Integer::sum));
        }
      }
    }
    return uses;
  }

  private static @Nullable Filing rarestFiling(Match match, Map<String, Integer> uses) {
    Filing rarest = null;
    for (Map.Entry<Aspect, List<String>> setting : match.globs().entrySet()) {
      Filing filing = filing(setting.getKey(), setting.getValue(), uses);
      if (filing != null && (rarest == null || filing.uses < rarest.uses)) {
        rarest = filing;
      }
    }
    return rarest;
  }

  /** Returns null unless there are globs, and each has a word. */
  private static @Nullable Filing filing(
      Aspect aspect, List<String> globs, Map<String, Integer> uses) {
    Filing filing = new Filing(aspect);
    for (String glob : globs) {
      List<String> words = aspect.wordsOf(glob);
      if (words.isEmpty()) {
        return null;
      }
      // Of words that are equally rare, the last tends to say most.
      Collections.reverse(words);
      String word =
          Collections.min(words, (a, b) -> uses.getOrDefault(a, 0) - uses.getOrDefault(b, 0));
      filing.words.add(word);
      filing.uses += uses.getOrDefault(word, 0);
    }
    return globs.isEmpty() ? null : filing;
  }

  private static int[] union(int[] some, int[] more) {
    if (some.length == 0) {
      return more;
    }
    int[] all = new int[some.length + more.length];
    int count = 0;
    for (int i = 0, j = 0; i < some.length || j < more.length; count++) {
      int left = i < some.length ? some[i] : Integer.MAX_VALUE;
      int right = j < more.length ? more[j] : Integer.MAX_VALUE;
      all[count] = Math.min(left, right);
      i += left <= right ? 1 : 0;
      j += right <= left ? 1 : 0;
    }
    return count == all.length ? all : Arrays.copyOf(all, count);
  }

  /** Words of which each call that passes a match has at least one. */
  private static final class Filing {
    final Aspect aspect;
    final List<String> words = new ArrayList<>();
    long uses;

    Filing(Aspect aspect) {
      this.aspect = aspect;
    }
  }

  /** Stands in for a map's entry, whose key each search would have to box. */
  private static final class Entry {
    final int hash;
    final int[] positions;
    final @Nullable Entry next;

    Entry(int hash, int[] positions, @Nullable Entry next) {
      this.hash = hash;
      this.positions = positions;
      this.next = next;
    }
  }

  private final class Search implements IntConsumer {
    int[] found = unfiled;

    @Override
    public void accept(int hash) {
      for (Entry entry = table[slotOf(hash)]; entry != null; entry = entry.next) {
        if (entry.hash == hash) {
          found = union(found, entry.positions);
        }
      }
    }
  }
}
