package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.util.List;

/** Takes a line as a glob and the rest as a text, and compares with a table of all their starts. */
class GlobFuzzTest extends FuzzTarget {
  @Override
  protected List<String> seeds() {
    return List.of("a*aab*b\naaaabab", "*İΣ*\nxiς", "**\n", "ab*ba\naba", "*abab*c\nabaABABc");
  }

  @Override
  protected void check(String input) {
    // Java versions differ on the case of letters beyond the first 65,536.
    String[] halves = halves(input.replaceAll("[\\x{10000}-\\x{10FFFF}]", ""));
    String glob = halves[0];
    String text = halves[1];

    assertThat(Glob.of(glob).matches(text)).isEqualTo(matches(glob, text, false));
    assertThat(
            Glob.ignoringCase(glob)
                .matches(glob + text + glob, glob.length(), glob.length() + text.length()))
        .isEqualTo(matches(glob, text, true));
    assertThat(LetterCase.fold(glob).equals(LetterCase.fold(text)))
        .isEqualTo(glob.equalsIgnoreCase(text));
    assertThat(LetterCase.fold(LetterCase.upper(text))).isEqualTo(LetterCase.fold(text));
  }

  private static boolean matches(String glob, String text, boolean ignoresCase) {
    boolean[] covered = new boolean[text.length() + 1];
    covered[0] = true;
    for (int g = 0; g < glob.length(); g++) {
      boolean star = glob.charAt(g) == '*';
      boolean[] next = new boolean[covered.length];
      next[0] = star && covered[0];
      for (int t = 1; t < next.length; t++) {
        next[t] =
            star
                ? covered[t] || next[t - 1]
                : covered[t - 1] && glob.regionMatches(ignoresCase, g, text, t - 1, 1);
      }
      covered = next;
    }
    return covered[text.length()];
  }
}
