package dev.ratelimit.rule;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a rules file into rules, or into the list of all that is wrong with it. */
public final class RulesFile {
  private RulesFile() {}

  /** Reads a file whose rules are about the given kinds of call. */
  public static RuleSet read(Path file, List<Kind> kinds) throws InvalidRulesException {
    return read(file, kinds, path -> {});
  }

  /** Reads a file, and tells {@code beforeReading} of it and of each include, found or not. */
  public static RuleSet read(Path file, List<Kind> kinds, Consumer<Path> beforeReading)
      throws InvalidRulesException {
    return read(file, kinds, beforeReading, null);
  }

  /** Reads a file as if every limit in it had that algorithm. */
  public static RuleSet readAs(Algorithm imposed, Path file, List<Kind> kinds)
      throws InvalidRulesException {
    return read(file, kinds, path -> {}, imposed);
  }

  private static RuleSet read(
      Path file, List<Kind> kinds, Consumer<Path> beforeReading, @Nullable Algorithm imposed)
      throws InvalidRulesException {
    Problems problems = new Problems();
    Outline outline = new Outline(Collections.emptyList(), new Place(file.toString(), 1));
    Set<Path> files = new LinkedHashSet<>();
    Source source =
        Source.read(
            file,
            outline,
            problems,
            next -> {
              beforeReading.accept(next);
              files.add(next.toAbsolutePath());
            });
    Setting top = Setting.top(valuesOf(source, outline, problems), outline, problems);

    List<String> names =
        new ArrayList<>(Arrays.asList("rules", "define", "dry-run", "log", "admin", "redis"));
    List<Kind> configuredKinds = new ArrayList<>();
    for (Kind kind : kinds) {
      names.addAll(kind.topLevelSettings());
      configuredKinds.add(kind.configuredBy(top));
    }
    names.add(TimeZones.SETTING);
    top.allowOnly(names);
    top.get("define").requireBlock();
    Path logFile = logFile(top.get("log"), file, files);
    Admin admin = Admin.read(top.get("admin"));
    RedisSettings redis = top.get("redis").isPresent() ? new RedisSettings(top.get("redis")) : null;

    List<Setting> blocks = top.get("rules").children();
    Budget.checkRules(blocks.size(), outline.place, problems);
    RuleReader reader =
        new RuleReader(configuredKinds, top.get("dry-run").flag(false), redis != null, imposed);
    List<Rule> rules = new ArrayList<>();
    ZoneId zone = TimeZones.read(top);
    for (Setting block : blocks) {
      Rule rule = reader.read(block, zone);
      if (rule != null) {
        rules.add(rule);
      }
    }
    if (!top.get("rules").isPresent()) {
      top.problem("there is no rules { ... } block; to limit nothing, write rules {}");
    }
    problems.throwIfAny();
    return new RuleSet(rules, redis, logFile, admin);
  }

  private static ConfigObject valuesOf(Source source, Outline outline, Problems problems)
      throws InvalidRulesException {
    try {
      return Substitutions.fillIn(source.parse(), outline, problems);
    } catch (ConfigException e) {
      // The parser trips over a missing quote later than the scanner, and explains it worse.
      if (problems.hasMisreadings()) {
        problems.throwIfAny();
      }
      throw problems.fatal(Place.of(e.origin(), outline.place), reasonFor(e));
    } catch (StackOverflowError e) {
      throw problems.fatal(outline.place, "too many values build on one another");
    }
  }

  private static String reasonFor(ConfigException e) {
    ConfigOrigin origin = e.origin();
    String message = String.valueOf(e.getMessage());
    if (message.contains("not a valid escape sequence")) {
      return "inside double quotes, write a backslash twice: \"C:\\\\logs\"";
    }
    String start = origin == null ? "" : origin.description() + ": ";
    return (message.startsWith(start) ? message.substring(start.length()) : message)
        .replace(", or you may be able to rename the file .properties rather than .conf", "");
  }

  private static @Nullable Path logFile(Setting log, Path rulesFile, Set<Path> files) {
    log.allowOnly(Collections.singleton("file"));
    Path file = log.get("file").oneVerbatim(rulesFile.toAbsolutePath()::resolveSibling);
    if (file != null && files.stream().map(Path::normalize).anyMatch(file.normalize()::equals)) {
      log.get("file").problem("the log would be written into a rules file; name another file");
    }
    return file;
  }
}
