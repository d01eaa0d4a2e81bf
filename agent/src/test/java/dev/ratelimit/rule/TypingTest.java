package dev.ratelimit.rule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules files as people and their editors write them. */
class TypingTest extends RulesFileFixture {
  private static final String SAMPLE =
      """
      # Größe
      define { n = 5 }
      rules {
        café {
          http-server { path = ["/menü", "/a"] } // it's {fine}
          KEY = CLIENT-IP
          limit = ${define.n}/MIN
          algorithm = SLIDING-LOG
        }
      }
      """;
  private static final String MEANING =
      "café: requests to /menü or /a: at most 5/min (sliding-log) per client-ip; more are refused";

  @Test
  void byteOrderMarksAndLineEndsChangeNothing() throws Exception {
    String windows = "\uFEFF" + SAMPLE.replace("\n", "\r\n");
    for (byte[] bytes :
        List.of(
            SAMPLE.getBytes(UTF_8),
            SAMPLE.replace('\n', '\r').getBytes(UTF_8),
            SAMPLE.replace(' ', '\u00A0').getBytes(UTF_8),
            windows.getBytes(UTF_8),
            windows.getBytes(UTF_16LE),
            windows.getBytes(UTF_16BE))) {
      assertThat(descriptions(save(bytes))).containsExactly(MEANING);
    }
  }

  @Test
  void anotherEncodingIsRefusedExceptInComments() throws Exception {
    assertThat(problems(save("# Größe\nrules {}".getBytes(ISO_8859_1)))).isEmpty();
    assertThat(problems(save(SAMPLE.getBytes(ISO_8859_1))))
        .containsExactly(
            "r.conf:4: this line is not valid UTF-8; save the file as UTF-8",
            "r.conf:5: this line is not valid UTF-8; save the file as UTF-8");
    assertThat(problems(save(SAMPLE.getBytes(UTF_16LE))))
        .containsExactly("r.conf:1: this is not UTF-8 text; save the file as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          method = com.acme.Foo#bar              | double quotes around a value that contains '#'
          method = com.acme.Foo.bar(String, int) | contains ','
          method = @com.acme.Costly              | contains '@'
          http-server.path = /api/*              | contains '*'
          http-server.path = /users/{id}         | contains '{'
          http-server.path = /a//b               | contains '//'
          http-client.host = api.example:8080    | contains ':'
          jdbc {}, burst = 1,000                 | contains ','
          jdbc {}, key = table cost = 2          | a comma between two settings
          jdbc { table = 'orders' }              | ' does not quote a value
          jdbc { table = [a, “orders”] }         | “ does not quote a value
          jdbc { table = ${TABLE:-orders} }      | write a substitution as ${NAME}
          """)
  void aValueThatLacksItsQuotesIsToldSo(String line, String message) throws Exception {
    assertThat(problems(inRule(line + "\nlimit = 5/s")))
        .singleElement()
        .asString()
        .startsWith("r.conf:2: ")
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"rules\": {\"r\": {\"jdbc\": {}, \"limit\": [\"5/s\"]}}}",
        "rules.r.jdbc {}\nrules.r.limit: 5/s# five",
        "rules { r.jdbc {} }\nrules { r.limit += \"\"\"5/s\"\"\" }",
        "rules\n{\n  r\n  {\n    jdbc {}\n    limit =\n      5/s\n  }\n}",
        "rules:\n{\n  r: {\n    jdbc: {}\n    limit:\n      5/s\n  }\n}",
        "rules { r { jdbc {}, limit = 5/s, limit = ${?RATELIMIT_TEST_UNSET} } }"
      })
  void readsEveryStyleOfHocon(String text) throws Exception {
    assertThat(read(text).rules()).singleElement().extracting(Rule::name).isEqualTo("r");
  }

  @Test
  void namesThatHoconWouldMergeAreRefused() throws Exception {
    String text =
        """
        rules {
          a { jdbc {}, limit = 1/s }
          a { key = table }
          b {
            jdbc {}
            limit = 1/s
            limit = 9/h
          }
        }
        rules.b.limit = 2/s
        """;

    assertThat(problems(text))
        .containsExactly(
            "r.conf:3: there is already a rule \"a\" on line 2; rename one",
            "r.conf:7: limit is already set on line 6; keep one, or write a list: [a, b]",
            "r.conf:10: limit is already set on line 6; keep one, or write a list: [a, b]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rules:\n  login:\n    http-server:\n      path: /login\n    limit: 5/min\n",
        "rules: # all\n\n  # the first\n  - name: login\n    limit: 5/min\n",
        "---\nrules: {}\n"
      })
  void yamlIsToldSoOnce(String text) throws Exception {
    assertThat(problems(text))
        .containsExactly(
            "r.conf:1: this looks like YAML; write blocks as NAME { ... } and lists as [a, b]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rules {}", "# why\nlog.file = a\nrules {}"})
  void theNextSettingIsNoValue(String rest) throws Exception {
    assertThat(problems("trusted-proxies = \n\n" + rest))
        .containsExactly("r.conf:1: trusted-proxies has no value");
  }

  @Test
  void theFenceOfACodeSampleIsNamed() throws Exception {
    assertThat(problems("```hocon\nrules {}\n```\n"))
        .containsExactly(
            "r.conf:1: ``` is the fence of a code sample; remove this line",
            "r.conf:3: ``` is the fence of a code sample; remove this line");
  }

  @Test
  void aRuleNameWithDotsNeedsQuotes() throws Exception {
    assertThat(problems("rules { api.v1.read { jdbc {}, limit = 1/s } }"))
        .containsExactly(
            "r.conf:1: put double quotes around a rule name with a dot: \"api.v1.read\"");
    assertThat(read("rules { \"api.v1\" { jdbc {}, limit = 1/s } }").rules().get(0).name())
        .isEqualTo("api.v1");
  }

  @Test
  void aProblemStaysOneShortLineWhateverItQuotes() throws Exception {
    assertThat(problems(inRule("jdbc {}, limit = \"a\\nb" + "c".repeat(100_000) + "\"")))
        .singleElement()
        .asString()
        .hasLineCount(1)
        .hasSizeLessThan(600)
        .contains("write N/period");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rules { r { jdbc {}, limit = "5/s } }     | a double quote on this line is never closed
          rules { r { jdbc {}, limit = 5/s }        | the { on this line is never closed
          rules { r { jdbc {}, limit = 5/s, 9/h } } | "9/h" stands alone
          rules { jdbc { table = orders } }         | a rule needs a name
          rules {}, log.file = "C:\\logs"           | write a backslash twice
          rules {} }                                | unbalanced close brace
          """)
  void badSyntaxIsToldWithItsLine(String line, String message) throws Exception {
    assertThat(problems("\n" + line + "\n\n"))
        .singleElement()
        .asString()
        .startsWith("r.conf:2: ")
        .contains(message);
  }

  @Test
  @Timeout(120)
  void aDamagedFileGivesRulesOrProblemsWithLines() throws Exception {
    Random random = new Random(4);
    String marks = "{}[]\"$#/\\,.:=+?\n 0'(";
    for (int round = 0; round < 2_000; round++) {
      StringBuilder text = new StringBuilder(SAMPLE);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), "" + marks.charAt(random.nextInt(marks.length())));
      }
      assertThat(problems(text.toString()))
          .as("%s", text)
          .allMatch(p -> p.matches("r.conf:\\d+: .+"));
    }
  }

  private Path save(byte[] bytes) throws Exception {
    return Files.write(folder.resolve("r.conf"), bytes);
  }
}
