package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.httpclient.Sender.Errand;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of {@link HttpClientContract} for what only some clients can do. */
final class Abilities {
  private Abilities() {}

  /** Has the courier end a waiting request, and shows that a limit of two was charged nothing. */
  private static void endsAWaitForFree(Sender courier, String command) {
    String folder = "/" + command;
    Errand first = courier.occupy(folder);
    Errand waiting = courier.startWaiting(folder + "/ended");

    courier.jvm().ask(command, waiting.number());

    assertThat(waiting.await()).contains("Exception");
    courier.partner().proceed();
    assertThat(first.await()).isEqualTo(OK);
    courier.passes(1, folder + "/x", command + "-quota");
    assertThat(courier.partner().paths()).containsExactly(folder + "/held", folder + "/x");
  }

  /** The application's own thread waits. */
  interface Blocking extends Sending {
    @Test
    @Rules(
        """
        interrupt { http-client { path = "/interrupt/*" }, concurrency = 1, max-waiting = 1 }
        interrupt-quota { http-client { path = "/interrupt/*" }, limit = "2/h", max-wait = 0 }
        """)
    default void anInterruptEndsAWaitAndChargesNothing() {
      endsAWaitForFree(courier(), "interrupt");
    }
  }

  /** Another thread can cancel a request. */
  interface Cancelling extends Sending {
    @Test
    @Rules(
        """
        cancel { http-client { path = "/cancel/*" }, concurrency = 1, max-waiting = 1 }
        cancel-quota { http-client { path = "/cancel/*" }, limit = "2/h", max-wait = 0 }
        """)
    default void cancellingEndsAWaitAndChargesNothing() {
      endsAWaitForFree(courier(), "cancel");
    }

    @Test
    @Rules("dropout { http-client { path = \"/dropout/*\" }, concurrency = 1 }")
    default void cancellingARequestUnderWayReturnsItsPermit() {
      Errand first = courier().occupy("/dropout");

      courier().jvm().ask("cancel", first.number());

      assertThat(courier().send("/dropout/x")).isEqualTo(OK);
    }

    @Test
    @Rules(
        """
        whim {
          http-client.path = "/whim/*", concurrency = 1
          breaker { min-calls = 1, failure-rate = 100, window = 1h, open-for = 1h }
        }
        """)
    default void aCancelledRequestOpensNoBreaker() {
      Errand first = courier().occupy("/whim");

      courier().jvm().ask("cancel", first.number());

      assertThat(first.await()).contains("Exception");
      assertThat(courier().send("/whim/x")).isEqualTo(OK);
    }
  }

  /** No thread waits, of the application or of the client. */
  interface Deferring extends Cancelling {
    @Test
    @Rules(
        """
        detour {
          http-client.path = [/detour/held, /detour/target], concurrency = 1, max-waiting = 1
        }
        """)
    default void cancellingARedirectThatWaitsFreesItsPlace() {
      Errand first = courier().occupy("/detour");
      Errand redirected = courier().startWaiting("/detour/redirect");

      courier().jvm().ask("cancel", redirected.number());

      assertThat(redirected.await()).contains("Exception");
      courier().findsNobodyAfter(first, "/detour/target");
    }

    @Test
    @Rules("crowd { http-client { path = \"/crowd/*\" }, concurrency = 1, max-wait = forever }")
    default void waitingRequestsHoldUpNeitherTheSenderNorOtherRequests() {
      courier().occupy("/crowd");
      List<Errand> crowd = Stream.generate(() -> courier().start("/crowd/x")).limit(20).toList();

      assertThat(courier().send("/free")).isEqualTo(OK);
      assertThat(partner().paths()).containsExactly("/crowd/held", "/free");

      partner().proceed();
      assertThat(crowd).extracting(Errand::await).containsOnly(OK);
    }
  }

  /** A timeout can cover the whole call. */
  interface Deadlines extends Sending {
    @Test
    @Rules("late { http-client { path = /late }, limit = \"1/h\", max-wait = forever }")
    default void refusesAtOnceWhatWouldWaitPastItsTimeout() {
      assertThat(courier().send("/late")).isEqualTo(OK);

      assertThat(courier().send("/late deadline=1800000"))
          .startsWith(refusedBy("late"))
          .contains("would time out");
    }

    @Test
    @Rules("stuck { http-client { path = \"/stuck/*\" }, concurrency = 1, max-wait = forever }")
    default void aTimeoutEndsTheWaitForAPermit() {
      courier().occupy("/stuck");

      assertThat(courier().send("/stuck/x deadline=100")).startsWith("IOException");
      assertThat(partner().paths()).hasSize(1);
    }
  }

  /** The application gets the body as a stream, which it must read or close. */
  interface Streaming extends Sending {
    @ParameterizedTest
    @ValueSource(strings = {"read", "close"})
    @Rules("body { http-client { path = \"/body/*\" }, concurrency = 1, max-wait = 0 }")
    default void holdsThePermitUntilTheBodyEnds(String command) {
      int response = courier().open("/body/trickle");
      assertThat(courier().send("/body/x")).startsWith(refusedBy("body"));

      partner().proceed();
      courier().jvm().ask(command, response);

      assertThat(courier().send("/body/x")).isEqualTo(OK);
    }
  }

  /** Nothing but the application refers to a response that it has not closed. */
  interface Collectable extends Sending {
    /** What leaves a request unfinished. */
    default String unfinished() {
      return "trickle";
    }

    @Test
    @Rules("lost { http-client { path = \"/lost/*\" }, concurrency = 1, max-wait = 0 }")
    default void thePermitOfAnAbandonedRequestComesBackWhenItIsCollected() {
      // A thread that has opened a connection may remember the call for a while.
      assertThat(courier().send("/free")).isEqualTo(OK);
      int response = courier().open("/lost/" + unfinished());
      assertThat(courier().send("/lost/x")).startsWith(refusedBy("lost"));

      courier().jvm().ask("forget", response);

      Eventually.holds(
          () -> {
            courier().jvm().ask("collectGarbage");
            assertThat(courier().send("/lost/x")).isEqualTo(OK);
          });
    }
  }

  /** The client finds out that a kept socket is closed only by sending on it. */
  interface Resending extends Sending {
    @Test
    @Rules("idle { http-client { path = /idle }, limit = \"3/h\", max-wait = 0 }")
    default void aRequestLostOnASocketThatTheServerHadClosedIsChargedOnce() {
      for (int i = 0; i < 3; i++) {
        assertThat(courier().send("/idle")).isEqualTo(OK);
        partner().hangUp();
      }

      assertThat(courier().send("/idle")).startsWith(refusedBy("idle"));
      assertThat(partner().paths()).hasSize(3);
    }
  }

  /** The library has a minimal client too, which takes another path. */
  interface Minimal extends Sending {
    @Test
    @Rules(
        """
        minimal { http-client { path = /minimal }, limit = "2/h", concurrency = 1, max-wait = 0 }
        """)
    default void limitsTheMinimalClient() {
      courier().passes(2, "/minimal way=minimal", "minimal");

      assertThat(partner().paths()).hasSize(2);
    }
  }

  /** The client adds {@code X-Sender: courier} to a request that has no such header. */
  interface DefaultHeaders extends Sending {
    @Test
    @Rules(
        """
        sender { http-client { path = /sender }, key = header.X-Sender, limit = "1/h", max-wait = 0 }
        """)
    default void aDefaultHeaderIsAKeyLikeAnyOther() {
      assertThat(courier().send("/sender")).isEqualTo(OK);

      assertThat(courier().send("/sender X-Sender=courier")).startsWith(refusedBy("sender"));
      assertThat(courier().send("/sender X-Sender=other")).isEqualTo(OK);
    }
  }

  /** The client tries once more when it gets some status. */
  interface Retrying extends Sending {
    int retriedStatus();

    @Test
    @Rules("retry { http-client { path = \"/retry/*\" }, limit = \"3/h\", max-wait = 0 }")
    default void countsARetryAfterAStatus() {
      String status = String.valueOf(retriedStatus());

      assertThat(courier().send("/retry/" + status)).isEqualTo(status);
      courier().passes(1, "/retry/x", "retry");

      assertThat(partner().paths()).hasSize(3);
    }
  }
}
