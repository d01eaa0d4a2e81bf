package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys that one rule can name, in its key, its cost and its conditions alike. */
final class Vocabulary {
  private static final String THREAD = "thread";
  private static final String REQUEST = "request.";
  private static final Pattern OR = Pattern.compile("(?i)(?<=\\h)or(?=\\h)");
  private static final Pattern SEPARATOR = Pattern.compile("[\\h,+|]");

  private final Function<String, @Nullable Key> lookUp;
  private final List<String> names;

  /** Each key that has been named so far. */
  final List<Key> used = new ArrayList<>();

  private Vocabulary(Function<String, @Nullable Key> lookUp, List<String> names) {
    this.lookUp = lookUp;
    this.names = names;
  }

  /** Returns the keys of the calls that a match selects, given all kinds of call. */
  static Vocabulary ofCalls(Kind kind, Match match, List<Kind> kinds) {
    List<String> names = new ArrayList<>(kind.keyNames());
    Collections.addAll(names, THREAD, REQUEST + "NAME");
    return new Vocabulary(
        name -> {
          if (name.equalsIgnoreCase(THREAD)) {
            return SimpleKey.plain(THREAD, call -> Thread.currentThread().getName());
          }
          return name.regionMatches(true, 0, REQUEST, 0, REQUEST.length())
              ? ofRequest(name.substring(REQUEST.length()), kind, match, kinds)
              : kind.key(name, match);
        },
        names);
  }

  static Vocabulary ofOutcomes(Kind kind) {
    return new Vocabulary(kind::outcomeKey, kind.outcomeKeyNames());
  }

  private static @Nullable Key ofRequest(String name, Kind own, Match match, List<Kind> kinds) {
    for (Kind kind : kinds) {
      Supplier<? extends @Nullable Call> served = kind.served();
      if (served != null) {
        boolean isOwn = kind.name().equals(own.name());
        if (!isOwn && LetterCase.fold(name).startsWith("path.")) {
          throw new IllegalArgumentException(
              REQUEST + name + " needs a path pattern, which this rule lacks; use request.path");
        }
        Key key = kind.key(name, isOwn ? match : kind.match(Setting.parse("")));
        if (key == null) {
          throw new IllegalArgumentException(
              "after " + REQUEST + " stands an " + unknown(name, kind.keyNames()));
        }
        return isOwn ? key : SimpleKey.of(REQUEST + key.name(), key, served);
      }
    }
    return null;
  }

  /** Reads {@code a or b}, or throws IllegalArgumentException with a message for the operator. */
  List<Key> alternatives(String text) {
    List<Key> keys = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : OR.split(text, -1)) {
      Key key = key(name.trim());
      if (!seen.add(key.name())) {
        throw new IllegalArgumentException("\"" + text + "\" names " + key.name() + " twice");
      }
      keys.add(key);
    }
    return keys;
  }

  private Key key(String name) {
    if (SEPARATOR.matcher(name).find()) {
      throw new IllegalArgumentException(
          "\""
              + name
              + "\" is not one key; combine keys as [a, b], or take the first present as"
              + " \"a or b\"");
    }
    Key key = lookUp.apply(name);
    if (key == null) {
      throw new IllegalArgumentException(
          isOfRequest(name)
              ? "unknown key \""
                  + name
                  + "\"; for that of the inbound request being served, write "
                  + REQUEST
                  + name
              : unknown(name, names));
    }
    used.add(key);
    return key;
  }

  private boolean isOfRequest(String name) {
    try {
      return lookUp.apply(REQUEST + name) != null;
    } catch (IllegalArgumentException unknownThereToo) {
      return false;
    }
  }

  /** Answers {@code headers.X-Api-Key} with {@code header.X-Api-Key}, not {@code header.NAME}. */
  private static String unknown(String name, List<String> names) {
    int dot = name.indexOf('.');
    for (String known : names) {
      if (dot > 0 && dot < name.length() - 1 && known.endsWith(".NAME")) {
        String family = known.substring(0, known.lastIndexOf('.'));
        String typed = name.substring(0, dot);
        if (!typed.equalsIgnoreCase(family) && Spelling.isNear(typed, family)) {
          return "unknown key \""
              + name
              + "\"; did you mean \""
              + family
              + name.substring(dot)
              + "\"?";
        }
      }
    }
    return Spelling.unknown("key", name, names);
  }
}
