package dev.ratelimit.rule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.Kinds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RulesFileTest extends RulesFileFixture {
  private static final String BODY = " { jdbc {}, limit = 1/s }\n";

  @Test
  void keepsTheOrderOfTheFileThroughIncludes() throws Exception {
    Path more = write("sub/more.conf", "m" + BODY + "include required(file(\"last\"))");
    Path last = write("sub/last.conf", "b" + BODY);

    RuleSet set = read("rules { z" + BODY + "include \"sub/more.conf\", a" + BODY + "}");

    assertThat(set.rules()).extracting(Rule::name).containsExactly("z", "m", "b", "a");
    List<Path> files = new ArrayList<>();
    RulesFile.read(folder.resolve("r.conf"), Kinds.all(line -> {}), files::add);
    assertThat(files).containsExactly(folder.resolve("r.conf"), more, last);
  }

  @Test
  void tellsAllProblemsTogetherInOrder() throws Exception {
    write("s.conf", "\nrules.c { jdbc { tabel = t }, limit = 1/s }");
    String text =
        """
        include "s.conf"
        include "gone.conf"
        memcached { url = x }
        rules {
          a { jdbc {}, limit = ${RATELIMIT_TEST_UNSET} }
          b {
            jdbc {}
            limit = [
              1/s
              100
            ]
          }
        }
        """;

    assertThat(problems(text))
        .containsExactly(
            "r.conf:2: cannot include \"gone.conf\": there is no such file",
            "r.conf:3: unknown setting \"memcached\"; use one of rules, define, dry-run, log, admin,"
                + " redis, trusted-proxies, time-zone",
            "r.conf:5: ${RATELIMIT_TEST_UNSET} has no value; it is neither in the file nor in the"
                + " environment",
            "r.conf:10: a limit needs a period, as in \"100/s\" or \"100/min\"",
            "s.conf:2: unknown setting \"tabel\"; did you mean \"table\"?");
  }

  @Test
  void anEmptyRulesBlockIsValidButAnEmptyFileIsNot() throws Exception {
    assertThat(read("rules {}").rules()).isEmpty();
    assertThat(problems("# nothing")).singleElement().asString().contains("write rules {}");
  }

  @Test
  void saysWhyAFileCannotBeRead() throws Exception {
    assertThat(problems(folder.resolve("gone.conf")))
        .containsExactly("gone.conf: cannot read the rules file: there is no such file");
    assertThat(problems(write("d/x", "").getParent()))
        .containsExactly("d: cannot read the rules file: it is a directory");
  }

  @Test
  void theLogLiesBesideTheRulesFile() throws Exception {
    assertThat(read("rules {}").logFile()).isNull();
    assertThat(read("rules {}, log.file = logs/a.log").logFile())
        .isEqualTo(folder.resolve("logs/a.log"));
    assertThat(problems("rules {}, log.file = ./r.conf"))
        .singleElement()
        .asString()
        .contains("into a rules file");
  }

  @Test
  void substitutesFromDefineAndTheEnvironment() throws Exception {
    write("in.conf", "r = ${define.base} { limit = ${define.n}/min }");

    RuleSet set =
        read(
            """
            define { n = 7, base { jdbc {}, limit = 1/s } }
            log.file = "/"${PATH}
            rules { include "in.conf" }
            """);

    assertThat(set.rules().get(0).describe()).contains("7/min");
    assertThat(set.logFile()).isEqualTo(Path.of("/" + System.getenv("PATH")));
  }

  @Test
  void aBadValueFromTheEnvironmentIsToldWhereItOverrides() throws Exception {
    assertThat(problems(inRule("jdbc {}, limit = 1/s\nlimit = ${?PATH}")))
        .singleElement()
        .asString()
        .startsWith("r.conf:3: ");
  }

  @Test
  void systemPropertiesAreNotSubstituted() throws Exception {
    assertThat(problems("rules {}, log.file = ${user.home}")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          define.rate = 1/s, rules.r { jdbc {}, limit = ${rate} }     | did you mean ${define.rate}?
          rules.r = ${define.gone} { limit = 1/s }                    | ${define.gone} has no value
          define { a = ${define.b}, b = ${define.a} }, rules {}       | cycle
          rules.r { jdbc {}, limit = ${PATH} }                        | is not a limit
          """)
  void aBadSubstitutionIsToldWhereItIsUsed(String line, String message) throws Exception {
    assertThat(problems("\n" + line))
        .singleElement()
        .asString()
        .startsWith("r.conf:2: ")
        .contains(message);
  }

  @Test
  void aFileMayOverrideASettingOfAnotherButNotDefineItsRuleAgain() throws Exception {
    write("base.conf", "rules { r" + BODY + "}");

    assertThat(read("include \"base\"\nrules { r { limit = 9/s } }").rules().get(0).describe())
        .contains("9/s");
    assertThat(problems("include \"base\"\nrules { r" + BODY + "}"))
        .containsExactly("r.conf:2: there is already a rule \"r\" at base.conf:1; rename one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"url(\"%s\")", "required(url(\"%s\"))", "\"%s\"", "classpath(\"x.conf\")"})
  void includesOnlyFiles(String form) throws Exception {
    String url = "file://" + write("x.conf", "dry-run = true");

    assertThat(problems("rules {}\ninclude " + form.replace("%s", url)))
        .containsExactly(
            "r.conf:2: only files can be included, not a URL or a class path resource");
  }

  @Test
  void refusesAnIncludeCycle() throws Exception {
    write("a.conf", "\ninclude \"./r.conf\"");

    assertThat(problems("include \"a.conf\""))
        .containsExactly("a.conf:2: ./r.conf includes itself, directly or through other files");
  }

  @Test
  void refusesIncludesThatDouble() throws Exception {
    for (int i = 0; i < 30; i++) {
      write(i + ".conf", ("include \"" + (i + 1) + ".conf\"\n").repeat(2));
    }
    write("30.conf", "");

    assertThat(problems("include \"0.conf\""))
        .singleElement()
        .asString()
        .contains("2,000 includes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s%<s", "[%s, %<s]", "{ a = %s, b = %<s }"})
  void refusesSubstitutionsThatDouble(String doubled) throws Exception {
    String levels =
        lines(35, i -> "v" + (i + 1) + " = " + doubled.formatted("${define.v" + i + "}"));

    assertThat(problems("rules {}\ndefine {\nv0 = x\n" + levels + "\n}"))
        .singleElement()
        .asString()
        .contains("with its substitutions filled in");
  }

  @Test
  void refusesAValueThatDoublesItself() throws Exception {
    String doubling = "define.a = ${define.a}${define.a}\n".repeat(35);

    assertThat(problems("rules {}\ndefine.a = x\n" + doubling))
        .anyMatch(problem -> problem.contains("with its substitutions filled in"));
  }

  @Test
  void readsAThousandRulesAndNoMore() throws Exception {
    String start = "define.base" + BODY + "rules {\n";
    IntFunction<String> rule = i -> "r" + i + " = ${define.base} { key = table }";

    assertThat(read(start + lines(1000, rule) + "}").rules()).hasSize(1000);
    assertThat(problems(start + lines(1001, rule) + "}"))
        .containsExactly("r.conf:1003: there are more than 1,000 rules");
  }

  @Test
  void readsTenMegabytesAndNoMore() throws Exception {
    String sixMegabytes = ("#".repeat(99) + "\n").repeat(60_000);
    write("more.conf", sixMegabytes);

    assertThat(problems("rules {}\n" + sixMegabytes)).isEmpty();
    assertThat(problems(sixMegabytes + sixMegabytes))
        .containsExactly("r.conf: the input is larger than 10 MB");
    assertThat(problems("include \"more.conf\"\n" + sixMegabytes))
        .containsExactly("r.conf:1: the input is larger than 10 MB");
  }

  @Test
  void refusesWhatWouldExhaustTheHeapOrTheStack() throws Exception {
    assertThat(problems("define.a = [" + "1,".repeat(2_000_000) + "]"))
        .containsExactly("r.conf:1: the input has more than 500,000 lines, names and values");
    for (String level : new String[] {"a {", "a.", "a = [{"}) {
      assertThat(problems(level.repeat(1_000) + "a = 1"))
          .containsExactly("r.conf:1: the input is nested more than 40 deep");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s = 1", "define.a = ${%s}"})
  void refusesANameOfMorePartsThanTheStackCouldHold(String line) throws Exception {
    assertThat(problems(line.formatted("a.".repeat(200_000) + "a")))
        .containsExactly("r.conf:1: the input is nested more than 40 deep");
  }

  @Test
  void refusesWhatWouldTakeMinutesToMerge() throws Exception {
    for (String pieces :
        new String[] {
          lines(20_000, i -> "define.k" + i + " = 1"),
          "define.a += x\n".repeat(3_000),
          "define.a = " + "abcdefgh ".repeat(200_000)
        }) {
      assertThat(problems(pieces)).singleElement().asString().contains("too many pieces");
    }
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
  }
}
