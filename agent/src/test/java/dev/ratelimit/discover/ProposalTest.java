package dev.ratelimit.discover;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RulesFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposalTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "B",
          "7",
          "/",
          "/",
          ".",
          "..",
          "*",
          "**",
          "{",
          "}",
          "{id}",
          "${HOME}",
          "$",
          "\"",
          "\\",
          "\n",
          "\033[2J",
          "\0",
          " ",
          "#",
          ";",
          "?",
          ":",
          "://",
          "%2e",
          ",",
          "`",
          "[",
          "]",
          "-",
          "_",
          "é",
          "\u202e",
          "\ud800",
          "𝒜",
          "http",
          "server",
          "x".repeat(300));

  @TempDir Path folder;
  private final Watch watch = new Watch(0);

  @ParameterizedTest
  @CsvSource({
    "/, /",
    "/api/v2/orders/17, /api/v2/orders/{id}",
    "/orders/A-1234/lines/2, /orders/{id}/lines/{id2}",
    "/files/3f2b8c1e-9d4a-4f6b-a1c2-7e5d0b9a8c7f, /files/{id}",
    "/commits/deadbee1, /commits/{id}",
    "/days/2031-05-17, /days/{id}",
    "/users/ada@example.com, /users/{id}",
    "/reset/kJh3GfdsPoiu7TrewQaz, /reset/{id}",
    "/oauth2/j_security_check/s3/index.html, /oauth2/j_security_check/s3/index.html",
    "/a/b/c/d/e/f/g/h/i/j/k/l/m, /a/b/c/d/e/f/g/h/i/j/**"
  })
  void idsAreFolded(String path, String template) {
    assertThat(PathTemplate.of(path)).isEqualTo(template);
  }

  @ParameterizedTest
  @CsvSource({"1, 10", "5, 10", "6, 20", "11, 50", "40, 100", "2600, 10000"})
  void theLimitIsARoundNumberOfAtLeastTwiceThePeak(long peak, long limit) {
    assertThat(Proposal.limitFor(peak)).isEqualTo(limit);
  }

  @Test
  void seeingNothingGivesAValidFile() throws Exception {
    assertThat(rulesOf(watch)).isEmpty();
  }

  @Test
  void theFileIsAsTheDocsShow() throws Exception {
    for (int second = 0; second < 30; second++) {
      add(watch.endpoints, Subject.endpoint("GET", "/api/orders/" + second), 40, second);
      add(watch.tables, Subject.table("read", "orders"), 80, second);
      add(watch.hosts, Subject.host("api.partner.example"), 1, second);
    }

    assertThat(Files.readString(Path.of("../docs/status.md")))
        .contains(String.join("\n", Proposal.of(watch.traffic(SECONDS.toNanos(30)))));
  }

  @Test
  void whateverWasSeenGivesValidDryRunRules() throws Exception {
    Random random = new Random(4);
    for (int round = 0; round < 150; round++) {
      Watch hostile = new Watch(0);
      for (int i = 0; i < Ranking.LISTED; i++) {
        String method = random.nextBoolean() ? "GET" : junk(random);
        add(hostile.endpoints, Subject.endpoint(method, "/" + junk(random)), 1, 0);
        add(hostile.tables, Subject.table("write", junk(random)), Integer.MAX_VALUE, 0);
        add(hostile.hosts, Subject.host(junk(random)), 1, 0);
      }

      assertThat(Proposal.of(hostile.traffic(0))).allMatch(line -> line.matches("[ -~]*"));
      assertThat(rulesOf(hostile))
          .hasSize(hostile.endpoints.size() + hostile.tables.size() + hostile.hosts.size())
          .allMatch(Rule::dryRun);
    }
  }

  @Test
  void aFloodOfJunkTakesBoundedMemoryAndHidesNoEndpointThatBeginsLate() {
    for (int i = 0; i < 200_000; i++) {
      // Junk that repeats outweighs a newcomer, unless that is given credit.
      add(watch.hosts, Subject.host("junk" + i), i < 5000 ? 20 : 1, 0);
      if (i >= 100_000 && i % 200 == 0) {
        add(watch.hosts, Subject.host("busy"), 1, i / 2000);
      }
      assertThat(watch.hosts.size()).isLessThan(2 * Ranking.KEPT);
    }

    Traffic.Section seen = watch.hosts.section();
    assertThat(seen.busiest).hasSize(Ranking.LISTED);
    assertThat(seen.busiest.get(0))
        .extracting(top -> top.name, top -> top.calls, top -> top.peak)
        .containsExactly("busy", 500L, 10L);
  }

  private static void add(Ranking ranking, @Nullable Subject subject, long calls, long second) {
    ranking.add(Stream.ofNullable(subject).toList(), calls, second);
  }

  private static String junk(Random random) {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(5), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
    return text.toString();
  }

  private List<Rule> rulesOf(Watch seen) throws Exception {
    Path file = Files.write(folder.resolve("seen.conf"), Proposal.of(seen.traffic(0)));
    return RulesFile.read(file, Kinds.all(line -> {})).rules();
  }
}
