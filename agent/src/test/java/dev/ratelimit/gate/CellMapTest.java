package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JDK's map is the oracle. */
class CellMapTest {
  private final Terms terms = Terms.of(Bench.parse("r: limit = 1/s").get(0), null);
  private final CellMap cells = new CellMap();
  private final Map<String, Cell> expected = new HashMap<>();

  @ParameterizedTest
  @CsvSource({"1, 3, 0", "2, 3000, 0", "3, 0, 40", "4, 1000, 1000"})
  void itHoldsWhatAMapWould(long seed, int plainKeys, int keysOfOneHash) {
    Random random = new Random(seed);
    List<String> keys = new ArrayList<>(ofOneHash(keysOfOneHash));
    IntStream.range(0, plainKeys).forEach(id -> keys.add("user-" + id));

    for (int step = 1; step <= 30_000; step++) {
      String key = keys.get(random.nextInt(keys.size()));
      assertThat(cells.get(key)).isSameAs(expected.get(key));
      set(key, random.nextInt(3) == 0 ? null : new Cell(key, terms));
      assertThat(cells.size()).isEqualTo(expected.size());
      if (step % 5_000 == 0) {
        assertAllAreVisited();
      }
      if (step % 12_000 == 0) {
        cells.clear();
        expected.clear();
        assertAllAreVisited();
      }
    }
  }

  @Test
  void keysOfOneHashMakeNoLongChain() {
    ofOneHash(4_000).forEach(key -> set(key, new Cell(key, terms)));

    int longest = 0;
    for (Cell first : expected.values()) {
      int length = 0;
      for (Cell cell = first; cell != null; cell = cell.next) {
        length++;
      }
      longest = Math.max(longest, length);
    }
    assertThat(longest).isEqualTo(CellMap.LONGEST_CHAIN);
  }

  @Test
  void aCellThatHasLeftKeepsNoOtherAlive() {
    ofOneHash(3).forEach(key -> set(key, new Cell(key, terms)));
    List<Cell> left = List.copyOf(expected.values());

    left.forEach(cell -> set(cell.key, null));

    assertThat(left).allMatch(cell -> cell.next == null);
  }

  private void set(String key, Cell next) {
    Cell result =
        cells.update(
            key,
            old -> {
              assertThat(old).isSameAs(expected.get(key));
              return next;
            });
    assertThat(result).isSameAs(next);
    expected.compute(key, (same, old) -> next);
  }

  private void assertAllAreVisited() {
    List<Cell> visited = new ArrayList<>();
    cells.forEach(visited::add);
    assertThat(visited).containsExactlyInAnyOrderElementsOf(expected.values());

    CellMap.Round round = cells.new Round();
    for (int lap = 0; lap < 2; lap++) {
      assertThat(Stream.generate(round::next).limit(expected.size()))
          .containsExactlyInAnyOrderElementsOf(expected.values());
    }
    assertThat(round.next() == null).isEqualTo(expected.isEmpty());
  }

  /** "Aa" and "BB" have the same hash code. */
  private static List<String> ofOneHash(int count) {
    return IntStream.range(0, count)
        .mapToObj(id -> Integer.toBinaryString(1 << 12 | id).replace("0", "Aa").replace("1", "BB"))
        .toList();
  }
}
