package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.failed;

import java.util.Arrays;
import java.util.List;

/** Reads a JVM's options for what stands in the way of an agent. */
final class JvmOptions {
  static final String AT_LAUNCH = "restart it with -javaagent:ratelimit.jar=FILE";

  private static final List<String> WITH_A_VALUE =
      Arrays.asList(
          ("-cp -classpath --class-path -p --module-path --upgrade-module-path --add-modules"
                  + " --limit-modules --add-opens --add-exports --add-reads --patch-module"
                  + " --enable-native-access --source")
              .split(" "));

  private final List<String> options;

  /** Of two options that contradict each other, the later holds. */
  JvmOptions(List<String> options) {
    this.options = options;
  }

  /** Returns where the main class or jar stands in a command line, or the line's length. */
  static int applicationIn(List<String> commandLine) {
    int i = 1;
    while (i < commandLine.size() && commandLine.get(i).matches("(?s)[-@].*")) {
      i += WITH_A_VALUE.contains(commandLine.get(i)) ? 2 : 1;
    }
    return Math.min(i, commandLine.size());
  }

  void requireAgentsAllowed(long pid, PerfData perfData) {
    if (perfData.refusesAttach() || isOn("DisableAttachMechanism", false)) {
      throw forbiddenBy("-XX:+DisableAttachMechanism", pid);
    }
    if (!isOn("EnableDynamicAgentLoading", true)) {
      throw forbiddenBy("-XX:-EnableDynamicAgentLoading", pid);
    }
  }

  boolean leavesSignalsAlone() {
    return options.contains("-Xrs") || isOn("ReduceSignalUsage", false);
  }

  private boolean isOn(String flag, boolean byDefault) {
    boolean on = byDefault;
    for (String option : options) {
      if (option.matches("(-XX:)?[+-]" + flag)) {
        on = option.endsWith("+" + flag);
      }
    }
    return on;
  }

  private static CommandFailure forbiddenBy(String option, long pid) {
    return failed(
        "JVM " + pid + " runs with " + option + "; " + AT_LAUNCH + ", or without that option");
  }
}
