package dev.ratelimit.gate;

/** The store of a rule with one count. */
final class SingleCell implements Store {
  private final Cell cell;

  SingleCell(Cell cell) {
    this.cell = cell;
  }

  @Override
  public Cell cell(String key, long now) {
    return cell;
  }

  @Override
  public void sweep(long now) {}

  @Override
  public long size() {
    return 1;
  }
}
