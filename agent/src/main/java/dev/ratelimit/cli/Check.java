package dev.ratelimit.cli;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.Allowance;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RulesFile;
import dev.ratelimit.rule.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that tries a rules file without starting an application. */
@Command(name = "check", description = "Validates a rules file and says what each rule does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Check implements Callable<Integer> {
  /** An allowance for the text of a long key and its entry in the rule's table. */
  private static final long BYTES_PER_KEY = 400;

  private static final String[] BYTE_UNITS = {"kB", "MB", "GB", "TB"};

  @Spec private CommandSpec command;

  @Parameters(paramLabel = "FILE", description = "The rules file.")
  private Path file;

  @Option(
      names = {"--classpath", "--class-path", "-cp"},
      paramLabel = "PATH",
      description =
          "Lists the methods that each method rule matches in these folders, jars, wars and"
              + " Spring Boot jars, and fails on a signature that matches none.")
  private @Nullable String classPath;

  @Override
  public Integer call() {
    PrintWriter out = command.commandLine().getOut();
    PrintWriter err = command.commandLine().getErr();
    List<Rule> rules;
    try {
      rules = RulesFile.read(file, Kinds.all(err::println)).rules();
    } catch (InvalidRulesException invalid) {
      invalid.problems().forEach(err::println);
      return ExitCode.USAGE;
    }
    List<String> problems = describe(rules, out);
    if (!problems.isEmpty()) {
      problems.forEach(problem -> err.println(Printable.of(problem)));
      return ExitCode.USAGE;
    }
    String count = Words.count(rules.size(), "rule");
    out.println(Printable.of(file.toString()) + " is valid: " + count);
    return ExitCode.OK;
  }

  /** Returns what is wrong with the class path, or with the rules on it. */
  private List<String> describe(List<Rule> rules, PrintWriter out) {
    try (ClassPath classes = new ClassPath()) {
      if (classPath != null) {
        classes.add(classPath);
      }
      MethodListing methods = new MethodListing(classes);
      for (Rule rule : rules) {
        out.println(rule.describe());
        out.println("  largest burst " + largestBurst(rule) + "; memory " + mostMemory(rule));
        if (classPath != null) {
          methods.print(rule, out);
        }
      }
      return methods.misses();
    } catch (IOException | InvalidPathException e) {
      return Collections.singletonList("cannot read the class path: " + e.getMessage());
    }
  }

  private static String largestBurst(Rule rule) {
    long own = largestBurst(rule.limits(), rule.concurrency());
    long most = own;
    for (Allowance allowance : rule.policies().allowances) {
      most = Math.max(most, largestBurst(allowance.limits, allowance.concurrency));
    }
    return amount(own)
        + (rule.counting().isKeyed() ? " per key" : "")
        + (most > own ? ", or " + amount(most) + " under an override" : "");
  }

  private static long largestBurst(List<Limit> limits, int concurrency) {
    long burst = concurrency == Rule.UNLIMITED ? Long.MAX_VALUE : concurrency;
    for (Limit limit : limits) {
      burst = Math.min(burst, limit.largestBurst());
    }
    return burst;
  }

  private static String amount(long burst) {
    return burst == Long.MAX_VALUE ? "unlimited" : Words.count(burst);
  }

  private static String mostMemory(Rule rule) {
    int keys = rule.counting().isKeyed() ? rule.counting().maxKeys() : 1;
    double perKey =
        BYTES_PER_KEY + rule.limits().stream().mapToDouble(Limit::mostBytesPerKey).sum();
    // Beyond max-keys, as many again are kept if they are at their limit.
    double size = perKey * (keys > 1 ? 2.0 * keys : 1) / 1000;
    int unit = 0;
    for (; size >= 1000 && unit < BYTE_UNITS.length - 1; unit++) {
      size /= 1000;
    }
    String amount = Words.count((long) Math.ceil(size)) + " " + BYTE_UNITS[unit];
    return "up to about " + amount + (keys > 1 ? " with max-keys = " + Words.count(keys) : "");
  }
}
