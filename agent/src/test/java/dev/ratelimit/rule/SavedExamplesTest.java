package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example means the same however it was copied and saved, and in any locale. */
class SavedExamplesTest extends RulesFileFixture {
  private static final String EXAMPLES = "dev.ratelimit.rule.ExamplesTest#examples";
  private static final Pattern SETTING = Pattern.compile("(?m)(?<=^ {4})[a-z-]+(?= [={])");
  private static final Pattern RATE = Pattern.compile("\"\\d+/\\w+\"");

  @BeforeEach
  void provideTheInclude() throws IOException {
    write("keys/api-keys.conf", Files.readString(Path.of("../config-examples/keys/api-keys.conf")));
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void lineEndsAndEncodingsChangeNothing(Path example) throws Exception {
    for (String lineEnd : List.of("\r\n", "\r", " \t\n")) {
      for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
        String text = "\uFEFF# Größe, 速度\n" + Files.readString(example).strip();
        Path saved = folder.resolve("r.conf");
        Files.writeString(saved, text.replace("\n", lineEnd), Charset.forName(charset));

        assertThat(descriptions(saved)).isEqualTo(descriptions(example));
      }
    }
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void whatCannotBeSeenChangesNothing(Path example) throws Exception {
    meansTheSame(example, text -> text.replace(' ', '\u00A0'));
    meansTheSame(example, text -> text.replaceAll("= \"(.*?)\"", "= \"\u200E$1\u202F\""));
    meansTheSame(
        example, text -> text.replaceAll("(com\\.|/)(?=\\w+[.\"])(?!api-keys)", "$1\u200B"));
    meansTheSame(example, text -> text.replaceAll("(?m)^|$", "\u200B"));
    meansTheSame(example, text -> text.replace("limit", "lim\u00ADit").replace(" {", " {\u200E"));
  }

  @Test
  void aNoBreakHyphenInAValueIsAHyphen() throws Exception {
    String rule = inRule("http-server.path = \"/sign-in\", key = client-ip, limit = 1/s");

    meansTheSame(write("typed.conf", rule), text -> text.replace("-i", "\u2011i"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = \"x\u200B\"",
        "a = \"\\\"\u200B\"",
        "a = \"\"\"x\"\n\u200B\"\"\"\"",
        "# \"\na = \"\u200B\"",
        "a = \"http://\u200B\""
      })
  void onlyWhatStandsOutsideQuotesLeavesTheFile(String text) {
    assertThat(Lookalikes.withoutStrays("\u200B" + text + "\u200B")).isEqualTo(text);
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void theDefaultLocaleAndItsCapitalsChangeNothing(Path example) throws Exception {
    List<String> meaning = descriptions(example);
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("tr-TR", "ar-EG-u-nu-arab", "de-DE")) {
        Locale locale = Locale.forLanguageTag(tag);
        Locale.setDefault(locale);
        String capitals = Files.readString(example);
        for (Pattern words : List.of(SETTING, RATE)) {
          capitals = words.matcher(capitals).replaceAll(word -> word.group().toUpperCase(locale));
        }

        assertThat(descriptions(example)).isEqualTo(meaning);
        assertThat(descriptions(write("r.conf", capitals))).isEqualTo(meaning);
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @ParameterizedTest
  @MethodSource(EXAMPLES)
  void curlyQuotesAreNamed(Path example) throws Exception {
    assertThat(problems(Files.readString(example).replaceAll("\"(.*?)\"", "“$1”")))
        .anyMatch(problem -> problem.contains("use plain double quotes"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          limit = "٥/min"             | (٥ is U+0665, not the ASCII 5)
          limit = "5／min"            | (／ is U+FF0F, not the ASCII /)
          limit = 5/s, max-wait ＝ 1s | (＝ is U+FF1D, not the ASCII =)
          limit = 5/s, max–wait = 1s  | (– is U+2013, not the ASCII -)
          """)
  void aCharacterThatStandsInForAsciiIsNamed(String line, String hint) throws Exception {
    assertThat(problems(inRule(line + "\njdbc {}"))).singleElement().asString().endsWith(hint);
  }

  @ParameterizedTest
  @CsvSource({"ann lee, true", "ann\u00A0lee, true", "annlee, false"})
  void aConditionTakesANoBreakSpaceBothWays(String user, boolean matches) {
    Key key = SimpleKey.plain("user", call -> user);
    Values values = Values.ofCondition();
    Setting.parse("user = \"ann\u00A0lee\"")
        .get("user")
        .eachVerbatim(text -> Values.addToEach(Map.of(key, values), text));

    assertThat(values.contains(user)).isEqualTo(matches);
  }

  @Test
  void passwordsAndNamesKeepWhatCannotBeSeen() throws Exception {
    String odd = "a\u00A0b\u00ADc";
    RuleSet read =
        read(
            """
            redis { url = "redis://:%s@localhost", namespace = "a\u00A0b" }
            rules.r { jdbc {}, limit = 1/s, store = redis }
            """
                .formatted(odd));

    assertThat(read.redis().addresses.get(0).password).isEqualTo(odd);
    assertThat(read.redis().namespace).isEqualTo("a\u00A0b");
  }

  private void meansTheSame(Path example, UnaryOperator<String> change) throws Exception {
    assertThat(descriptions(write("r.conf", change.apply(Files.readString(example)))))
        .isEqualTo(descriptions(example));
  }
}
