package dev.ratelimit.discover;

import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Counting;
import java.util.function.Consumer;
import java.util.function.Function;

/** The counting of a rule that only watches. The gate asks for each call's cost exactly once. */
final class Recorder implements Counting {
  private final Function<Call, String> batchPart;
  private final Consumer<Call> record;

  /** The statements of a batch for which {@code batchPart} is equal are recorded as one call. */
  Recorder(Function<Call, String> batchPart, Consumer<Call> record) {
    this.batchPart = batchPart;
    this.record = record;
  }

  @Override
  public long costOf(Call call) {
    record.accept(call);
    return 1;
  }

  @Override
  public String keyOf(Call call) {
    return batchPart.apply(call);
  }

  @Override
  public boolean isKeyed() {
    return false;
  }

  @Override
  public boolean readsCall() {
    return true;
  }

  @Override
  public boolean uses(String keyName) {
    return false;
  }

  @Override
  public String show(String key) {
    return key;
  }

  @Override
  public String reveal(String key) {
    return key;
  }

  @Override
  public boolean isMeantBy(String key, String text) {
    return false;
  }

  @Override
  public String keyName() {
    return "";
  }

  @Override
  public int maxKeys() {
    return 1;
  }
}
