package dev.ratelimit.kind.method;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the input as a signature. One without wildcards matches the method that it spells. */
class SignatureFuzzTest extends FuzzTarget {
  private static final Pattern SPELT_OUT =
      Pattern.compile("([\\w.$]+)(?:\\.|#|::)([\\w$]+)\\(([\\w$.,\\[\\]]*)\\)");

  @Override
  protected List<String> seeds() {
    return List.of(
        "com.acme.Reports.generate(String, ..)",
        "com.acme.Outer$Inner#run(java.lang.String,int[])",
        "com.acme.*Dao::find*(Map<String, List<Long>>, Object...)",
        "java.lang.ProcessBuilder.start()",
        "@com.acme.Costly");
  }

  @Override
  protected void check(String text) {
    Signature signature = parsedOrNull(Signature::parse, text);
    if (signature == null) {
      return;
    }
    if (signature.annotation() != null) {
      assertThat(signature.matchesAnnotation(text.substring(1))).isTrue();
    }
    if (signature.exactClass() != null) {
      assertThat(signature.matchesClass(signature.exactClass())).isTrue();
      assertThat(signature.matchesClass(signature.exactClass() + "X")).isFalse();
    }
    Matcher spelt = SPELT_OUT.matcher(text);
    if (spelt.matches() && !text.contains("..")) {
      List<String> types = new ArrayList<>(List.of(spelt.group(3).split(",", -1)));
      types.remove("");
      assertThat(signature.matchesClass(spelt.group(1))).isTrue();
      assertThat(signature.matchesName(spelt.group(2))).isTrue();
      assertThat(signature.matchesParameters(types)).isTrue();
      types.add("int");
      assertThat(signature.matchesParameters(types)).isFalse();
    }
  }
}
