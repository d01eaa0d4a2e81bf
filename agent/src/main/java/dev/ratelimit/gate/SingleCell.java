package dev.ratelimit.gate;

import java.util.function.Consumer;

/** The store of a rule with one count. */
final class SingleCell implements Store {
  private final Cell cell;

  SingleCell(Cell cell) {
    this.cell = cell;
  }

  @Override
  public Cell cell(String key) {
    return cell;
  }

  @Override
  public Cell successor(String key) {
    return cell;
  }

  @Override
  public void sweep(long now) {}

  @Override
  public long size() {
    return 1;
  }

  @Override
  public void forEach(Consumer<Cell> action) {
    action.accept(cell);
  }

  @Override
  public void resize(int maxKeys, long now) {}

  @Override
  public void clear() {}
}
