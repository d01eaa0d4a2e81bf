package dev.ratelimit.rule;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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

  Setting(String name, @Nullable ConfigValue value, Place place, Problems problems) {
    this.name = name;
    this.value = value;
    this.place = place;
    this.problems = problems;
  }

  /** Returns the top level of a valid HOCON text without includes, as a file named rules.conf. */
  public static Setting parse(String hocon) {
    ConfigParseOptions options = ConfigParseOptions.defaults().setOriginDescription("rules.conf");
    ConfigObject root = ConfigFactory.parseString(hocon, options).root();
    return new Setting("the file", root, Place.of(root.origin()), new Problems());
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
      for (Map.Entry<String, ConfigValue> entry : ((ConfigObject) value).entrySet()) {
        if (entry.getKey().equalsIgnoreCase(childName)) {
          return part(childName, entry.getValue());
        }
      }
    }
    return new Setting(childName, null, place, problems);
  }

  /** Records a problem if the value is no block, and one for each setting in it not named here. */
  public void allowOnly(Collection<String> names) {
    for (Setting child : children()) {
      if (names.stream().noneMatch(child.name::equalsIgnoreCase)) {
        child.problem(Spelling.unknown("setting", child.name, names));
      }
    }
  }

  /** Returns the settings of this block. Records a problem if the value is no block. */
  List<Setting> children() {
    List<Setting> children = new ArrayList<>();
    if (value instanceof ConfigObject) {
      ((ConfigObject) value).forEach((key, child) -> children.add(part(key, child)));
    } else if (value != null) {
      problem(name + " takes a block, as in " + name + " { ... }");
    }
    return children;
  }

  /**
   * Reads one value. Returns null if it is absent or bad.
   *
   * @param parser throws IllegalArgumentException, with a message for the operator, at a bad value
   */
  public <T> @Nullable T one(Function<String, T> parser) {
    if (value == null) {
      return null;
    }
    if (value instanceof ConfigObject || value instanceof ConfigList) {
      problem(name + " takes a value here, not a " + (value instanceof List ? "list" : "block"));
      return null;
    }
    // Through a Config, a number keeps the spelling that it has in the file.
    String text = value.valueType() == ConfigValueType.NULL ? "" : value.atKey("v").getString("v");
    if (text.trim().isEmpty()) {
      problem(name + " has no value");
      return null;
    }
    try {
      return parser.apply(text.trim());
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
    List<T> results = new ArrayList<>();
    for (Setting item : items()) {
      T result = item.one(parser);
      if (result != null) {
        results.add(result);
      }
    }
    return results;
  }

  /** Reads one text or a list of them, as {@link #each} does. */
  public List<String> texts() {
    return each(Function.identity());
  }

  /** Records what is wrong here. The message gets its {@code FILE:LINE} in front. */
  public void problem(String message) {
    problems.add(place, message);
  }

  /** Returns the problems of the whole file so far, each as {@code FILE:LINE: what is wrong}. */
  public List<String> problems() {
    return problems.lines();
  }

  private List<Setting> items() {
    if (!(value instanceof ConfigList)) {
      return Collections.singletonList(this);
    }
    List<Setting> items = new ArrayList<>();
    ((ConfigList) value).forEach(item -> items.add(part(name, item)));
    if (items.isEmpty()) {
      problem(name + " is an empty list; give it a value or remove it");
    }
    return items;
  }

  private Setting part(String partName, ConfigValue part) {
    return new Setting(partName, part, Place.of(part.origin()), problems);
  }
}
