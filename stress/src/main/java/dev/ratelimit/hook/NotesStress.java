package dev.ratelimit.hook;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Outcome(
    id = {"a, a, a", "b, b, b"},
    expect = ACCEPTABLE,
    desc = "The first two notes made one map, and agree.")
@State
public class NotesStress {
  private final Notes<String> notes = new Notes<>();
  private final Object owner = new Object();

  @Actor
  public void first(LLL_Result r) {
    r.r1 = notes.getOrAdd(owner, () -> "a");
  }

  @Actor
  public void second(LLL_Result r) {
    r.r2 = notes.getOrAdd(owner, () -> "b");
  }

  @Arbiter
  public void after(LLL_Result r) {
    r.r3 = notes.get(owner);
  }
}
