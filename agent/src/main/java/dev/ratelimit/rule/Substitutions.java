package dev.ratelimit.rule;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigResolver;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.ratelimit.rule.Outline.Substitution;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fills in each {@code ${NAME}}. A few lines that each double the last would exhaust the heap, so
 * it first measures the result on the outline, where it also finds every name that has no value.
 */
final class Substitutions implements ConfigResolver {
  private final Outline top;
  private final Problems problems;
  private final Budget budget;
  private final Set<Substitution> beingMeasured = new HashSet<>();
  private final Map<List<String>, ConfigValue> standIns = new HashMap<>();

  private Substitutions(Outline top, Problems problems) {
    this.top = top;
    this.problems = problems;
    this.budget = new Budget("with its substitutions filled in, the input", problems);
  }

  static ConfigObject fillIn(ConfigObject parsed, Outline top, Problems problems)
      throws InvalidRulesException {
    Substitutions substitutions = new Substitutions(top, problems);
    substitutions.measure(top, null);
    ConfigResolveOptions options = ConfigResolveOptions.defaults().appendResolver(substitutions);
    return parsed.toConfig().resolve(options).root();
  }

  /** Stands in for a name without a value, so that the rest of the file is still checked. */
  @Override
  public @Nullable ConfigValue lookup(String path) {
    return standIns.get(ConfigUtil.splitPath(path));
  }

  @Override
  public ConfigResolver withFallback(ConfigResolver ignored) {
    return this;
  }

  /** Spends the size of a value. The cause is the outermost substitution that copies it, if any. */
  private void measure(Outline value, @Nullable Place cause) throws InvalidRulesException {
    budget.spend(value.characters, Math.max(1, value.values), cause == null ? value.place : cause);
    measureSubstitutionsOf(value, cause);
    for (Outline child : value.children.values()) {
      measure(child, cause);
    }
  }

  private void measureSubstitutionsOf(Outline value, @Nullable Place outerCause)
      throws InvalidRulesException {
    for (Substitution substitution : value.substitutions) {
      Place cause = outerCause == null ? substitution.place : outerCause;
      budget.spend(0, 1, cause);
      // A cycle ends here, and the library reports it.
      if (beingMeasured.add(substitution)) {
        budget.descend(cause);
        measure(substitution, cause);
        budget.ascend();
        beingMeasured.remove(substitution);
      }
    }
  }

  private void measure(Substitution substitution, Place cause) throws InvalidRulesException {
    if (measureNamed(substitution.nestedName, cause) || measureNamed(substitution.name, cause)) {
      return;
    }
    String name = String.join(".", substitution.name);
    String variable = System.getenv(name);
    if (variable != null) {
      budget.spend(variable.length(), 0, cause);
    } else if (!substitution.optional) {
      Place place = substitution.place;
      problems.addMisreading(place, "${" + name + "} has no value; " + adviceOn(name));
      standIns.put(
          substitution.nestedName,
          ConfigValueFactory.fromAnyRef("${" + name + "}")
              .withOrigin(ConfigOriginFactory.newSimple(place.file).withLineNumber(place.line)));
    }
  }

  /** Returns whether the files may have a value of that name. */
  private boolean measureNamed(List<String> name, Place cause) throws InvalidRulesException {
    boolean mayBeInherited = false;
    Outline value = top;
    for (String part : name) {
      mayBeInherited |= !value.substitutions.isEmpty();
      measureSubstitutionsOf(value, cause);
      value = value.children.get(part);
      if (value == null) {
        return mayBeInherited;
      }
    }
    measure(value, cause);
    return true;
  }

  private String adviceOn(String name) {
    Outline define = top.children.get("define");
    String unprefixed = name.substring(name.indexOf('.') + 1);
    String near = define == null ? null : Spelling.nearest(unprefixed, define.children.keySet());
    return near == null
        ? "it is neither in the file nor in the environment"
        : "did you mean ${define." + near + "}?";
  }
}
