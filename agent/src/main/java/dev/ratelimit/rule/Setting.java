package dev.ratelimit.rule;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A place in a rules file, with the value written there if there is one. Reading a bad value never
 * throws: it records a problem with its line, so that all of a file's problems are told together.
 */
public final class Setting {
  private final String name;
  private final @Nullable ConfigValue value;
  private final Place place;
  private final Problems problems;

  /** How the value is written here. One that a substitution brought from elsewhere has none. */
  private final @Nullable Outline outline;

  private Setting(
      String name,
      @Nullable ConfigValue value,
      @Nullable Outline outline,
      Place place,
      Problems problems) {
    this.name = name;
    this.value = value;
    this.place = place;
    this.outline = outline;
    this.problems = problems;
  }

  static Setting top(ConfigObject values, Outline outline, Problems problems) {
    return new Setting("the file", values, outline, outline.place, problems);
  }

  /** Returns the top level of a valid HOCON text without includes, as a file named rules.conf. */
  public static Setting parse(String hocon) {
    ConfigParseOptions options = ConfigParseOptions.defaults().setOriginDescription("rules.conf");
    ConfigObject root = ConfigFactory.parseString(hocon, options).root();
    return new Setting("the file", root, null, new Place("rules.conf", 1), new Problems());
  }

  public String name() {
    return name;
  }

  public boolean isPresent() {
    return value != null;
  }

  /** Returns a setting of this block, whose name may be in any letter case. It may be absent. */
  public Setting get(String childName) {
    if (value instanceof ConfigObject) {
      ConfigObject block = (ConfigObject) value;
      // Not entrySet, which hashes every value, however large.
      for (String key : block.keySet()) {
        if (key.equalsIgnoreCase(childName)) {
          return child(childName, key, Objects.requireNonNull(block.get(key)));
        }
      }
    }
    return new Setting(childName, null, null, place, problems);
  }

  /** Records a problem if the value is no block, and one for each setting in it not named here. */
  public void allowOnly(Collection<String> names) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Setting child : children()) {
      if (names.stream().noneMatch(child.name::equalsIgnoreCase)) {
        child.problem(Spelling.unknown("setting", child.name, names));
      } else if (!seen.add(child.name)) {
        child.problem(child.name + " is already set in another letter case; keep one");
      }
    }
  }

  /** Returns this block with those of the named settings of another that it lacks. */
  Setting inheriting(Setting other, List<String> names) {
    ConfigObject merged = (ConfigObject) Objects.requireNonNull(value);
    for (String each : names) {
      ConfigValue inherited = other.get(each).value;
      if (inherited != null && !get(each).isPresent()) {
        merged = merged.withValue(each, inherited);
      }
    }
    return new Setting(name, merged, outline, place, problems);
  }

  /** Returns whether the value is that keyword. */
  boolean is(String keyword) {
    return value != null
        && value.valueType() == ConfigValueType.STRING
        && keyword.equalsIgnoreCase(Lookalikes.asSeen(value.unwrapped().toString()));
  }

  /** Returns the value as null, a list, a map or else a text, which may be empty. */
  public @Nullable Object raw() {
    if (value == null || value.valueType() == ConfigValueType.NULL) {
      return null;
    }
    return isBlock() || value instanceof ConfigList ? value.unwrapped() : spelling(value);
  }

  /** Through a Config, a number keeps the spelling that it has in the file. */
  private static String spelling(ConfigValue value) {
    return value.atKey("v").getString("v");
  }

  boolean isBlock() {
    return value instanceof ConfigObject;
  }

  void requireBlock() {
    if (isPresent() && !isBlock()) {
      problem(name + " takes a block, as in " + name + " { ... }");
    }
  }

  /** Returns the settings of this block as the file orders them. Requires a block. */
  List<Setting> children() {
    requireBlock();
    List<Setting> children = new ArrayList<>();
    if (value instanceof ConfigObject) {
      ConfigObject block = (ConfigObject) value;
      Set<String> keys = new LinkedHashSet<>();
      if (outline != null) {
        keys.addAll(outline.children.keySet());
      }
      List<Map.Entry<String, ConfigValue>> entries = new ArrayList<>(block.entrySet());
      entries.sort((one, other) -> lineOf(one.getValue()) - lineOf(other.getValue()));
      entries.forEach(entry -> keys.add(entry.getKey()));
      for (String key : keys) {
        ConfigValue child = block.get(key);
        if (child != null) {
          children.add(child(key, key, child));
        }
      }
    }
    return children;
  }

  /** Returns where another file sets this too, which the setting here then overrides. */
  @Nullable Place definitionInAnotherFile() {
    return outline == null || outline.definitions.size() < 2 ? null : outline.definitions.get(0);
  }

  /**
   * Reads one value. Returns null if it is absent or bad.
   *
   * @param parser throws IllegalArgumentException, with a message for the operator, at a bad value
   */
  public <T> @Nullable T one(Function<String, T> parser) {
    return one(Lookalikes::asSeen, parser);
  }

  /** Reads as {@link #one} does, but keeps the unseen characters within the value. */
  <T> @Nullable T oneVerbatim(Function<String, T> parser) {
    return one(Lookalikes::trimmed, parser);
  }

  private <T> @Nullable T one(UnaryOperator<String> cleaner, Function<String, T> parser) {
    if (value == null) {
      return null;
    }
    if (value instanceof ConfigObject || value instanceof ConfigList) {
      problem(name + " takes a value here, not a " + (value instanceof List ? "list" : "block"));
      return null;
    }
    String text = value.valueType() == ConfigValueType.NULL ? "" : cleaner.apply(spelling(value));
    if (text.isEmpty()) {
      problem(name + " has no value");
      return null;
    }
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException bad) {
      problem(String.valueOf(bad.getMessage()));
      return null;
    }
  }

  /**
   * Reads one value or a list of them, each as {@link #one} does, and returns the good ones. An
   * absent setting has none; an empty list is a problem.
   */
  public <T> List<T> each(Function<String, T> parser) {
    return each(Lookalikes::asSeen, parser);
  }

  /** Reads as {@link #each} does, but keeps the unseen characters within each value. */
  <T> List<T> eachVerbatim(Function<String, T> parser) {
    return each(Lookalikes::trimmed, parser);
  }

  private <T> List<T> each(UnaryOperator<String> cleaner, Function<String, T> parser) {
    List<T> results = new ArrayList<>();
    for (Setting item : items()) {
      T result = item.one(cleaner, parser);
      if (result != null) {
        results.add(result);
      }
    }
    return results;
  }

  /** Reads a whole number from 1 to {@code most}. One that is absent or bad gives the default. */
  long number(long most, long byDefault) {
    Long number = one(text -> Quantities.whole(name, text, most));
    return number == null ? byDefault : number;
  }

  boolean flag(boolean byDefault) {
    Boolean flag = one(text -> Quantities.flag(name, text));
    return flag == null ? byDefault : flag;
  }

  /** Records a problem if the setting is present. */
  public void hasNoEffect(String when) {
    if (isPresent()) {
      problem(name + " has no effect " + when);
    }
  }

  public int problemCount() {
    return problems.count();
  }

  /** Records what is wrong here. The message gets its {@code FILE:LINE} in front. */
  public void problem(String message) {
    problems.add(place, message);
  }

  /** Returns the problems of the whole file so far, each as {@code FILE:LINE: what is wrong}. */
  public List<String> problems() {
    return problems.lines();
  }

  /** Returns the members of a list, or else this setting alone. */
  List<Setting> items() {
    List<Setting> items = new ArrayList<>();
    if (!(value instanceof ConfigList)) {
      items.add(this);
      return items;
    }
    for (ConfigValue item : (ConfigList) value) {
      items.add(new Setting(name, item, null, Place.of(item.origin(), place), problems));
    }
    if (items.isEmpty()) {
      problem(name + " is an empty list; give it a value or remove it");
    }
    return items;
  }

  private Setting child(String childName, String key, ConfigValue child) {
    Outline written = outline == null ? null : outline.children.get(key);
    Place where = written == null ? Place.of(child.origin(), place) : written.place;
    return new Setting(childName, child, written, where, problems);
  }

  private static int lineOf(ConfigValue value) {
    return value.origin().lineNumber();
  }
}
