package dev.ratelimit.gate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.ratelimit.gate.Cell.Worth;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store of a keyed rule, in bounded memory.
 *
 * <p>Caffeine keeps the keys that call most often, but knows nothing of limits. So idle keys are
 * swept before it has to choose, and of those that it evicts, the ones that matter are caught in
 * {@link SparedCells}. A key is in one of the two, never both: it moves only while Caffeine holds
 * that key's lock.
 */
final class KeyTable implements Store {
  /** More than one, so that sweeping outruns a flood of new keys. */
  private static final int SWEPT_PER_NEW_KEY = 4;

  private final Cache<String, Cell> cells;
  private final SparedCells spared;
  private final Function<String, Cell> recallOrCreate;
  private volatile int maxKeys;
  private final SpinLock sweeping = new SpinLock();
  private Iterator<Cell> sweeper = Collections.emptyIterator();

  KeyTable(int maxKeys, Function<String, Cell> newCell, Clock clock, Tally tally) {
    this.maxKeys = maxKeys;
    SparedCells spared = new SparedCells(maxKeys, tally);
    this.spared = spared;
    this.cells =
        Caffeine.newBuilder()
            .maximumSize(maxKeys)
            .executor(Runnable::run)
            .<String, Cell>evictionListener(
                (@Nullable String key, @Nullable Cell cell, RemovalCause cause) -> {
                  if (cell != null) {
                    spared.offer(cell, clock.now());
                  }
                })
            .build();
    this.recallOrCreate =
        key -> {
          Cell cell = spared.recall(key);
          return cell != null ? cell : newCell.apply(key);
        };
  }

  @Override
  public Cell cell(String key, long now) {
    Cell cell = cells.getIfPresent(key);
    // Read without the lock, this may miss a retirement; the caller looks again under the lock.
    if (cell != null && !cell.retired) {
      return cell;
    }
    Headroom.require();
    if (cell != null) {
      cells.asMap().remove(key, cell);
    }
    if (cells.estimatedSize() > maxKeys / 2) {
      sweepSome(now);
    }
    return cells.asMap().computeIfAbsent(key, recallOrCreate);
  }

  @Override
  public void sweep(long now) {
    for (Cell cell : cells.asMap().values()) {
      forgetIfIdle(cell, now);
    }
    spared.sweep(now);
  }

  @Override
  public void forEach(Consumer<Cell> action) {
    cells.asMap().values().forEach(action);
    spared.forEach(action);
  }

  @Override
  public void resize(int maxKeys) {
    this.maxKeys = maxKeys;
    spared.capacity = maxKeys;
    cells.policy().eviction().ifPresent(eviction -> eviction.setMaximum(maxKeys));
  }

  @Override
  public void clear() {
    cells.invalidateAll();
    spared.clear();
    sweeping.locked(() -> sweeper = Collections.emptyIterator());
  }

  @Override
  public long size() {
    return cells.estimatedSize() + spared.size();
  }

  private void sweepSome(long now) {
    if (!sweeping.tryLock()) {
      return;
    }
    try {
      if (!sweeper.hasNext()) {
        sweeper = cells.asMap().values().iterator();
      }
      for (int i = 0; i < SWEPT_PER_NEW_KEY && sweeper.hasNext(); i++) {
        forgetIfIdle(sweeper.next(), now);
      }
    } finally {
      sweeping.unlock();
    }
  }

  private void forgetIfIdle(Cell cell, long now) {
    if (cell.retireUpTo(Worth.IDLE, now) == Worth.IDLE) {
      cells.asMap().remove(cell.key, cell);
    }
  }
}
