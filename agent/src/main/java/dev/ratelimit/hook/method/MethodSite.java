package dev.ratelimit.hook.method;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.method.KeyArgument;
import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Counting;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gates one method under all the rules that name it. */
final class MethodSite extends Site {
  /** Stands for every call under rules that do not look at it, and so spares an allocation. */
  private static final Call ANY_CALL = new MethodCall("", null, new Object[0]);

  private final Toolkit kit;
  private final Gate gate;
  private final Target[] targets;

  /** The only rule, if a shortcut may serve it: it has no key, or that is {@link #keyArgument}. */
  private final @Nullable Limiter onlyRule;

  private final @Nullable KeyArgument keyArgument;

  private final Stages stages;
  private final boolean readsCall;
  private final boolean needsOutcome;
  private final boolean returnsStage;
  private final @Nullable Substitute substitute;

  MethodSite(
      Toolkit kit,
      List<Target> targets,
      String returnType,
      @Nullable Substitute substitute,
      Stages stages) {
    super(kit.faults, "limiting a method");
    this.kit = kit;
    this.gate = kit.gate;
    this.targets = targets.toArray(new Target[0]);
    Target first = targets.get(0);
    Counting counting = first.limiter.rule().counting();
    this.keyArgument = KeyArgument.of(counting);
    boolean knowsKey = keyArgument != null || !counting.isKeyed();
    this.onlyRule = targets.size() == 1 && first.coversAll() && knowsKey ? first.limiter : null;
    this.stages = stages;
    this.readsCall = targets.stream().anyMatch(t -> t.limiter.rule().counting().readsCall());
    this.needsOutcome = targets.stream().anyMatch(t -> t.limiter.rule().policies().needOutcome());
    this.substitute = substitute;
    this.returnsStage =
        returnType.equals("java.util.concurrent.CompletionStage")
            || returnType.equals("java.util.concurrent.CompletableFuture");
  }

  @Override
  public boolean serves(Limiter limiter) {
    return Arrays.stream(targets).anyMatch(target -> target.limiter == limiter);
  }

  @Override
  public boolean isObsolete() {
    return Arrays.stream(targets).anyMatch(target -> target.limiter.isClosed());
  }

  @Override
  public boolean needsValues() {
    return readsCall || needsOutcome || returnsStage || substitute != null;
  }

  @Override
  public @Nullable Object apply(@Nullable Object self, @Nullable Object @Nullable [] arguments) {
    try {
      Object answer = onlyRule == null ? null : shortcut(onlyRule, arguments);
      if (answer != null) {
        return answer;
      }
    } catch (RuntimeException | Error fault) {
      // Nothing is charged yet. If the fault lasts, the full way reports it.
    }
    return super.apply(self, arguments);
  }

  private @Nullable Object shortcut(Limiter limiter, @Nullable Object @Nullable [] arguments) {
    if (keyArgument != null) {
      String key = arguments == null ? null : keyArgument.keyIn(arguments);
      return key == null ? null : gate.passKeyAlone(limiter, key);
    }
    Substitute.Result constant = substitute == null ? null : substitute.constant;
    return constant != null && gate.refuseAlone(limiter, constant.rule)
        ? constant.forAdvice
        : gate.passAlone(limiter, null);
  }

  @Override
  protected Object enter(Caller caller, @Nullable Object self, @Nullable Object[] arguments) {
    Visit visit = gate.begin(caller, null);
    for (Target target : targets) {
      if (target.covers(self)) {
        visit.claim(
            target.limiter, readsCall ? new MethodCall(target.method, self, arguments) : ANY_CALL);
      }
    }
    Refusal refusal = visit.enter(ANY_CALL, null);
    if (refusal != null) {
      visit.end();
      return refuse(refusal);
    }
    if (returnsStage && visit.awaitsEnd()) {
      return stages.holdUntilComplete(visit);
    }
    return needsOutcome ? kit.reporting(visit) : visit;
  }

  private Object refuse(Refusal refusal) {
    Object answer = substitute == null ? null : substitute.answerTo(refusal, returnsStage);
    if (answer == null) {
      answer = new RejectedExecutionException(refusal.message());
    }
    if (!returnsStage || !(answer instanceof Throwable)) {
      return answer;
    }
    CompletableFuture<?> failed = new CompletableFuture<>();
    failed.completeExceptionally((Throwable) answer);
    return (Supplier<?>) () -> failed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof MethodSite)) {
      return false;
    }
    MethodSite that = (MethodSite) other;
    return Arrays.equals(targets, that.targets)
        && readsCall == that.readsCall
        && needsOutcome == that.needsOutcome
        && Objects.equals(substitute, that.substitute)
        && returnsStage == that.returnsStage;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(targets);
  }
}
