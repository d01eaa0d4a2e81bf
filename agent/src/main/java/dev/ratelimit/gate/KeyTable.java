package dev.ratelimit.gate;

import static java.util.Objects.requireNonNull;

import dev.ratelimit.gate.Cell.Worth;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store of a keyed rule, in bounded memory.
 *
 * <p>Finding a key is one read of a map, with none of a cache's bookkeeping. Once the map is full,
 * each new key has the {@link Hand} choose one to leave, and those that matter are caught in {@link
 * SparedCells}. A key is in one of the two, never both: it moves only under the map's lock for it.
 */
final class KeyTable implements Store {
  private static final int MOST_EVICTIONS_PER_CALL = 2;

  private final CellMap cells = new CellMap();
  private final Hand hand = new Hand(cells);
  private final SparedCells spared;
  private final Function<String, Cell> newCell;
  private final Clock clock;
  private volatile int maxKeys;

  KeyTable(int maxKeys, Function<String, Cell> newCell, Tally tally, Clock clock) {
    this.clock = clock;
    this.maxKeys = maxKeys;
    this.spared = new SparedCells(maxKeys, tally);
    this.newCell = newCell;
  }

  @Override
  public Cell cell(String key) {
    Cell cell = cells.get(key);
    // Read without the lock, this may miss a retirement; the caller looks again under the lock.
    if (cell == null || cell.retired) {
      Headroom.require();
      // After a reload has lowered max-keys, the surplus is the reloading thread's work.
      shrinkTo(Math.max(maxKeys - 1, cells.size() - MOST_EVICTIONS_PER_CALL), clock.now());
      cell = successor(key);
    }
    return markRecent(cell);
  }

  /** Returns the key's cell if it is found without a lock. It may be retired. */
  @Nullable Cell ifAtHand(String key) {
    Cell cell = cells.glance(key);
    return cell == null ? null : markRecent(cell);
  }

  @Override
  public Cell successor(String key) {
    Headroom.require();
    return requireNonNull(
        cells.update(key, cell -> cell == null || cell.retired ? recallOrCreate(key) : cell));
  }

  @Override
  public void sweep(long now) {
    cells.forEach(
        cell -> {
          if (cell.retireUpTo(Worth.IDLE, now) == Worth.IDLE) {
            cells.update(cell.key, present -> present == cell ? null : present);
          }
        });
    spared.sweep(now);
  }

  @Override
  public void forEach(Consumer<Cell> action) {
    // The spared are read before and after, since a key may move either way meanwhile.
    Set<Cell> first = new HashSet<>(spared.all());
    first.forEach(action);
    Consumer<Cell> unlessVisited =
        cell -> {
          if (!first.contains(cell)) {
            action.accept(cell);
          }
        };
    cells.forEach(unlessVisited);
    spared.all().forEach(unlessVisited);
  }

  @Override
  public void resize(int maxKeys, long now) {
    this.maxKeys = maxKeys;
    spared.resize(maxKeys, now);
    shrinkTo(maxKeys, now);
  }

  @Override
  public void clear() {
    cells.clear();
    spared.clear();
    hand.rewind();
  }

  @Override
  public long size() {
    return (long) cells.size() + spared.size();
  }

  private static Cell markRecent(Cell cell) {
    if (!cell.recent) {
      cell.recent = true;
    }
    return cell;
  }

  private Cell recallOrCreate(String key) {
    Cell cell = spared.recall(key);
    return cell != null ? cell : newCell.apply(key);
  }

  private void shrinkTo(int size, long now) {
    while (cells.size() > size) {
      Cell chosen = hand.choose(now);
      if (chosen == null) {
        return;
      }
      cells.update(
          chosen.key,
          cell -> {
            if (cell != chosen) {
              return cell;
            }
            spared.offer(chosen, now);
            return null;
          });
    }
  }
}
