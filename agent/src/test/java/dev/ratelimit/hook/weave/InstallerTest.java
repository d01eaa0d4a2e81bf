package dev.ratelimit.hook.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Clock;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.kind.Kinds;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.RulesFile;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.swing.text.DefaultCaret;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files of loaded classes an update reads, for a hook that any class may concern. */
class InstallerTest {
  /** The installer takes the tests' own loader for the agent's, so these are the JDK's. */
  private static final Class<?>[] LOADED = {java.awt.Rectangle.class, DefaultCaret.class};

  private static final List<String> HEIR_FIRST =
      List.of(DefaultCaret.class.getName(), java.awt.Rectangle.class.getName());

  private final Faults faults = new Faults(System.err::println);
  private final Gate gate = new Gate(Clock.system(), faults);
  private final Installer installer = new Installer(instrumentation(), null, gate, faults);
  private final List<String> read = new ArrayList<>();
  @TempDir Path folder;

  @Test
  void aClassIsReadOnceAndThenOnlyForANewSignature() throws Exception {
    installer.add(hookThatNotesClasses());

    assertThat(readFor("method = \"@a.Costly\", limit = 1/s")).isEqualTo(HEIR_FIRST);
    assertThat(readFor("method = \"@a.Costly\", limit = 2/s")).isEmpty();
    assertThat(readFor("method = [\"@a.Costly\", a.B.c], limit = 2/s")).isEqualTo(HEIR_FIRST);
    assertThat(readFor("method = a.B.c, limit = 2/s")).isEmpty();
    assertThat(readFor("method = \"@a.Costly\", limit = 2/s")).isEqualTo(HEIR_FIRST);
  }

  @Test
  void aHookIsStartedAndStoppedOnceForEachTimeThatItIsNeeded() {
    List<String> heard = new ArrayList<>();
    Iterator<Boolean> needed = List.of(false, true, true, false, false, true).iterator();
    installer.add(
        proxy(
            Hook.class,
            (hook, method, arguments) ->
                switch (method.getName()) {
                  case "isNeeded" -> needed.next();
                  case "start", "stop" -> heard.add(method.getName());
                  case "equals" -> hook == arguments[0];
                  case "hashCode" -> 0;
                  case "siteFor" -> null;
                  default -> false;
                }));

    while (needed.hasNext()) {
      installer.update();
    }
    installer.close();

    assertThat(heard).containsExactly("start", "stop", "start", "stop");
  }

  private List<String> readFor(String rule) throws Exception {
    Path file = Files.writeString(folder.resolve("rules.conf"), "rules.r { " + rule + " }");
    read.clear();
    gate.load(RulesFile.read(file, Kinds.all(line -> {})).rules(), installer::update);
    installer.recheck();
    return read.stream().filter(HEIR_FIRST::contains).toList();
  }

  private Hook hookThatNotesClasses() {
    return proxy(
        Hook.class,
        (hook, method, arguments) ->
            switch (method.getName()) {
              case "meet" -> read.add(((Candidate) arguments[0]).name());
              case "siteFor" -> null;
              case "hashCode" -> 0;
              default -> true;
            });
  }

  private static Instrumentation instrumentation() {
    return proxy(
        Instrumentation.class,
        (self, method, arguments) ->
            method.getName().equals("getAllLoadedClasses") ? LOADED : true);
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Hook.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
