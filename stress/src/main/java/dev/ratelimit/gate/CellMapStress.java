package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A key that stays in the map is found and visited while its chain changes. */
public final class CellMapStress {
  private static final Terms TERMS = Terms.of(Rig.rules("r: limit = 1/h").get(0), null);

  /** They have one hash code, and so one chain, which the last of them makes the map relink. */
  private static final List<String> KEYS = List.of("AaAa", "AaBB", "BBAa", "BBBB");

  private CellMapStress() {}

  private static CellMap withThreeKeys() {
    CellMap cells = new CellMap();
    KEYS.subList(0, 3).forEach(key -> add(cells, key));
    return cells;
  }

  private static void add(CellMap cells, String key) {
    cells.update(key, none -> new Cell(key, TERMS));
  }

  private static int found(CellMap cells, int... keys) {
    int found = 0;
    for (int key : keys) {
      found += cells.get(KEYS.get(key)) == null ? 0 : 1;
    }
    return found;
  }

  @JCStressTest
  @Outcome(id = "3", expect = ACCEPTABLE, desc = "Each key was found.")
  @State
  public static class FindAgainstGrow {
    private final CellMap cells = withThreeKeys();

    @Actor
    public void find(I_Result r) {
      Rig.dawdle();
      r.r1 = found(cells, 0, 1, 2);
    }

    @Actor
    public void grow() {
      add(cells, KEYS.get(3));
    }
  }

  @JCStressTest
  @Outcome(id = "2", expect = ACCEPTABLE, desc = "Both neighbours were found.")
  @State
  public static class FindAgainstRemove {
    private final CellMap cells = withThreeKeys();

    @Actor
    public void find(I_Result r) {
      r.r1 = found(cells, 0, 1);
    }

    @Actor
    public void remove() {
      cells.update(KEYS.get(2), cell -> null);
    }
  }

  @JCStressTest
  @Outcome(id = "3", expect = ACCEPTABLE, desc = "Each old key was visited once.")
  @State
  public static class VisitAgainstGrow {
    private final CellMap cells = withThreeKeys();

    @Actor
    public void visit(I_Result r) {
      AtomicInteger old = new AtomicInteger();
      cells.forEach(cell -> old.addAndGet(cell.key.equals(KEYS.get(3)) ? 0 : 1));
      r.r1 = old.get();
    }

    @Actor
    public void grow() {
      Rig.dawdle();
      add(cells, KEYS.get(3));
    }
  }
}
