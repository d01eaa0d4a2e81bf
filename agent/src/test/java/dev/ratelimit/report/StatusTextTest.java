package dev.ratelimit.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StatusTextTest {
  @Test
  void theTableIsAsTheDocsShow() throws Exception {
    Snapshot snapshot =
        snapshot(
            """
            {file: '/srv/shop/rules.conf', time: 300000, rules: [
              {name: login, key: client-ip, admitted: 1204, rejected: 312, keys: 87,
               description: 'login: POST requests to /login: at most 5/min (sliding-window) per \
            client-ip; more are refused',
               mostRefused: [{key: 'client-ip=203.0.113.9', rejected: 300},
                 {key: 'client-ip=198.51.100.4', rejected: 12}],
               hookCount: 12, hooks: [org.apache.catalina.core.StandardEngineValve.invoke]},
              {name: reports, dryRun: true, concurrency: 2, admitted: 40, delayed: 4, inProgress: 1,
               description: 'reports (dry run): calls of com.acme.Reports.generate: at most 2 at a \
            time; more wait up to 5s',
               totalWaitSeconds: 3, longestWaitSeconds: 1.2,
               hookCount: 1, hooks: [com.acme.Reports.generate]}]}
            """);

    assertThat(Files.readString(Path.of("../docs/status.md")))
        .contains(String.join("\n", StatusText.of(snapshot, null)));
  }

  @Test
  void ratesAreSinceTheLookBeforeAndNeverNegative() {
    Snapshot before =
        snapshot("{time: 1000, rules: [{name: a, admitted: 100}, {name: b, admitted: 9}]}");
    Snapshot now =
        snapshot(
            "{time: 3000, rules: [{name: a, admitted: 160, rejected: 8}, {name: b}, {name: c}]}");

    assertThat(StatusText.of(now, before))
        .map(line -> line.replaceAll(" +", " "))
        .contains("a 160 0 8 30 4 0 - -", "b 0 0 0 - 0 0 - -", "c 0 0 0 - - 0 - -");
  }

  @Test
  void troubleComesFirst() {
    Snapshot snapshot = snapshot("{file: r, faults: 2, problems: ['r:1: bad']}");

    assertThat(StatusText.of(snapshot, null).subList(1, 4))
        .containsExactly(
            "THE FILE IS NOT IN EFFECT as it is now, because of:",
            "  r:1: bad",
            "FAULTS inside the agent: 2; its log has them");
  }

  private static Snapshot snapshot(String json) {
    return new Gson().fromJson(json, Snapshot.class);
  }
}
