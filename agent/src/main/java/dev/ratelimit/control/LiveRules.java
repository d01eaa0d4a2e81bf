package dev.ratelimit.control;

import dev.ratelimit.log.Log;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RuleSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the rules at work in step with their file, and says in the log what has changed. */
public final class LiveRules {
  private final Log log;
  private final List<Kind> kinds;
  private final Consumer<RuleSet> apply;
  private @Nullable RuleSet running;
  private Map<String, String> descriptions = Collections.emptyMap();
  private volatile @Nullable RulesWatcher watcher;
  private volatile List<String> problems = Collections.emptyList();
  private volatile long failedReloads;

  /** Makes an instance without a file. {@code apply} returns when the rules hold. */
  public LiveRules(Log log, List<Kind> kinds, Consumer<RuleSet> apply) {
    this.log = log;
    this.kinds = kinds;
    this.apply = apply;
  }

  public @Nullable Path file() {
    RulesWatcher current = watcher;
    return current == null ? null : current.file();
  }

  /** Returns what is wrong with the file as it is now, so that its rules are not those at work. */
  public List<String> problems() {
    return problems;
  }

  public long failedReloads() {
    return failedReloads;
  }

  /** Returns what each rule at work does, in plain words. */
  public synchronized List<String> descriptions() {
    return new ArrayList<>(descriptions.values());
  }

  /** Changes to another file. If that is invalid, nothing changes. */
  public synchronized void use(Path file) throws InvalidRulesException {
    RulesWatcher next = new RulesWatcher(file, kinds);
    RuleSet rules = next.read();
    put(rules, file);
    watcher = next;
  }

  /** Changes to another file, valid or not yet, and returns whether it is valid. */
  public synchronized boolean watch(Path file) {
    RulesWatcher next = new RulesWatcher(file, kinds);
    watcher = next;
    return read(next);
  }

  /** Reloads the file if it has changed. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
  public synchronized void poll(long now) {
    RulesWatcher current = watcher;
    if (current == null || !current.hasSettledChange(now)) {
      return;
    }
    if (read(current)) {
      log.line("reloaded " + current.file());
    } else {
      failedReloads++;
      log.line(current.file() + " was not reloaded; the running rules stay");
    }
  }

  private boolean read(RulesWatcher from) {
    try {
      put(from.read(), from.file());
      return true;
    } catch (InvalidRulesException invalid) {
      problems = invalid.problems();
      problems.forEach(log::line);
      return false;
    }
  }

  /** A fault half way puts the running rules back, and counts as a problem of the new file. */
  private void applyOrRestore(RuleSet rules, Path file) throws InvalidRulesException {
    try {
      apply.accept(rules);
      running = rules;
    } catch (RuntimeException | Error fault) {
      if (running == null) {
        throw fault;
      }
      apply.accept(running);
      throw new InvalidRulesException(
          Collections.singletonList(file + ": the agent failed to put this to work: " + fault));
    }
  }

  private void put(RuleSet rules, Path file) throws InvalidRulesException {
    applyOrRestore(rules, file);
    problems = Collections.emptyList();
    Map<String, String> before = descriptions;
    descriptions = new LinkedHashMap<>();
    for (Rule rule : rules.rules()) {
      String description = rule.describe();
      descriptions.put(rule.name(), description);
      if (!description.equals(before.get(rule.name()))) {
        log.line(description);
      }
    }
    for (String name : before.keySet()) {
      if (!descriptions.containsKey(name)) {
        log.line(name + " is removed");
      }
    }
    if (descriptions.isEmpty()) {
      log.line(file + " has no rules, so nothing is limited");
    }
  }
}
