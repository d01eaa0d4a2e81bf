package dev.ratelimit.control;

import static java.util.stream.Collectors.joining;

import dev.ratelimit.channel.Reply;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.SharedStore;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Words;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The agent's side of the commands that change rules and their state. */
public final class RuleCommands {
  private final LiveRules rules;
  private final Gate gate;
  private final Log log;

  /** Makes the commands. */
  public RuleCommands(LiveRules rules, Gate gate, Log log) {
    this.rules = rules;
    this.gate = gate;
    this.log = log;
  }

  /** Puts a file to work. The arguments are its path, and then {@code replace} if it may. */
  public Reply load(List<String> arguments) {
    Path running = rules.file();
    if (running != null && arguments.size() < 2) {
      return new Reply(
          Reply.FAILED,
          "the agent already runs there with "
              + running
              + "; edit that file, or add --replace to swap it");
    }
    try {
      rules.use(Paths.get(arguments.get(0)));
      return new Reply(Reply.DONE, rules.descriptions());
    } catch (InvalidRulesException invalid) {
      return new Reply(Reply.BAD_INPUT, invalid.problems());
    } catch (InvalidPathException e) {
      return new Reply(Reply.BAD_INPUT, "that JVM's locale cannot spell " + arguments.get(0));
    }
  }

  /** Forgets what keys have used. The arguments are a rule's name, and then a key if not all. */
  public Reply reset(List<String> arguments) {
    String name = arguments.get(0);
    for (Limiter limiter : gate.limiters()) {
      if (limiter.rule().name().equals(name)) {
        try {
          return arguments.size() < 2 ? resetAll(limiter) : resetKey(limiter, arguments.get(1));
        } catch (IOException e) {
          return new Reply(
              Reply.FAILED, name + " is kept in Redis, which is unavailable: " + e.getMessage());
        }
      }
    }
    String names = gate.limiters().stream().map(each -> each.rule().name()).collect(joining(", "));
    return new Reply(
        Reply.BAD_INPUT,
        "there is no rule \""
            + name
            + "\"; "
            + (names.isEmpty() ? "none runs" : "there are: " + names));
  }

  private Reply resetAll(Limiter limiter) throws IOException {
    SharedStore store = gate.storeOf(limiter.rule());
    int shared = store == null ? 0 : store.reset(limiter.rule(), null);
    int keys = Math.max(shared, limiter.reset(key -> true));
    return done(
        limiter, limiter.rule().counting().isKeyed() ? Words.count(keys, "key") : "its count");
  }

  private Reply resetKey(Limiter limiter, String text) throws IOException {
    String name = limiter.rule().name();
    Counting counting = limiter.rule().counting();
    if (!counting.isKeyed()) {
      return new Reply(Reply.BAD_INPUT, name + " has one count for all calls; leave out the key");
    }
    Predicate<String> meant = key -> counting.isMeantBy(key, text);
    SharedStore store = gate.storeOf(limiter.rule());
    int shared = 0;
    if (store != null) {
      Set<String> known = limiter.keys(meant);
      // A key of one value follows from its text, so it is found even if this JVM never met it.
      known.add(counting.keyOfLeading(text));
      shared = store.reset(limiter.rule(), known);
    }
    int keys = Math.max(shared, limiter.reset(meant));
    if (keys == 0) {
      return new Reply(
          Reply.BAD_INPUT,
          name
              + " remembers no such "
              + counting.keyName()
              + ": it has nothing in use, or is spelled otherwise; see status --show-keys");
    }
    return done(limiter, Words.count(keys, "key"));
  }

  private Reply done(Limiter limiter, String what) {
    String line = limiter.rule().name() + " has reset " + what;
    log.line(line);
    return new Reply(Reply.DONE, line);
  }
}
