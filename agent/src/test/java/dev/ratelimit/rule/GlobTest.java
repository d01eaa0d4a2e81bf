package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class GlobTest {
  @Property(seed = "3", tries = 5_000)
  void agreesWithARegularExpression(
      @ForAll @Chars({'a', 'A', 'b', '*'}) @StringLength(max = 8) String glob,
      @ForAll @Chars({'a', 'A', 'b'}) @StringLength(max = 12) String text) {
    String regex = glob.replace("*", ".*");

    assertThat(Glob.of(glob).matches(text)).isEqualTo(Pattern.matches(regex, text));
    assertThat(Glob.ignoringCase(glob).matches("ab" + text + "b", 2, 2 + text.length()))
        .isEqualTo(Pattern.matches("(?i)" + regex, text));
  }

  @Test
  void onlyTheStarIsSpecial() {
    assertThat(Glob.of("a?.[b]").matches("a?.[b]")).isTrue();
    assertThat(Glob.of("a?").matches("ab")).isFalse();
  }

  @Test
  @Timeout(30)
  void readsATextOnceWhereBacktrackingWouldTakeHours() {
    Glob glob = Glob.ignoringCase("*" + "a".repeat(500_000) + "b*");

    assertThat(glob.matches("a".repeat(5_000_000))).isFalse();
  }
}
