package dev.ratelimit.method;

import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and costs that come from a call's arguments. */
interface KeyCases extends Calling {
  @ParameterizedTest
  @ValueSource(strings = {"byText", "byOwner", "byArray", "byMutable"})
  @Rules(
      """
      text { method = "com.acme.office.Desk.byText", key = arg0, limit = 1/h }
      owner { method = "com.acme.office.Desk.byOwner", key = this.owner, limit = 1/h }
      array { method = "com.acme.office.Desk.byArray", key = arg0, limit = 1/h }
      mutable { method = "com.acme.office.Desk.byMutable", key = arg0, limit = 1/h }
      """)
  default void equalValuesShareACount(String command) {
    runs(command, "a");
    isRefused(command, "a");
    runs(command, "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"byGetter", "byField", "byEntry", "byListIndex", "byArrayIndex"})
  @Rules(
      """
      getter { method = "com.acme.office.Desk.byGetter", key = arg0.customer.id, limit = 1/h }
      field { method = "com.acme.office.Desk.byField", key = arg0.reference, limit = 1/h }
      entry { method = "com.acme.office.Desk.byEntry", key = arg0.tags.region, limit = 1/h }
      list { method = "com.acme.office.Desk.byListIndex", key = arg0.lines.0, limit = 1/h }
      index { method = "com.acme.office.Desk.byArrayIndex", key = arg0.codes.1, limit = 1/h }
      """)
  default void aKeyReachesIntoAnArgument(String method) {
    runs("order", method, "a");
    isRefused("order", method, "a");
    runs("order", method, "b");
  }

  @Test
  default void callsThatLackTheirKeyShareOneCount() {
    runs("byText", "");
    isRefused("byText", "");
    runs("byText", "null");
  }

  @Test
  @Rules("broken { method = com.acme.office.Desk.byBrokenGetter, key = arg0.broken, limit = 1/h }")
  default void aGetterThatThrowsIsAMissingKey() {
    runs("order", "byBrokenGetter", "a");
    isRefused("order", "byBrokenGetter", "b");
  }

  @Test
  @Rules("pair { method = com.acme.office.Desk.byNumber, key = [arg0, arg1], limit = 1/h }")
  default void combinedKeysDoNotRunTogether() {
    runs("byNumber", "1", 23);
    runs("byNumber", "12", 3);
    isRefused("byNumber", "1", 23);
  }

  @Test
  @Rules("each-method { method = \"com.acme.office.Desk.byMethod*\", key = method, limit = 1/h }")
  default void countsByMethod() {
    runs("plain", "byMethodA");
    isRefused("plain", "byMethodA");
    runs("plain", "byMethodB");
  }

  @Test
  @Rules("visits { method = com.acme.office.Desk.visit, key = arg0, limit = 1/h }")
  default void recursionIsChargedForAnotherKeyButNotForItsOwn() {
    runs("visit", "a", "a");
    runs("visit", "b", "c");
    isRefused("visit", "c", "c");
  }

  @Test
  @Rules("sized { method = com.acme.office.Desk.bySize, cost = arg0.size, limit = 10/h }")
  default void aCallCostsWhatItsKeySaysAndAtLeastOne() {
    isRefused("bySize", 11);
    runs("bySize", 7);
    isRefused("bySize", 4);
    runs("bySize", 2);
    runs("bySize", 0);
    isRefused("bySize", 0);
  }
}
