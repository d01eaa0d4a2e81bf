package dev.ratelimit.insight;

import static dev.ratelimit.insight.Shell.JAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.insight.Shell.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code check --classpath}, on an application in two parts that is packaged in every way. */
@OnJava({8, 17})
class ClassPathIT extends ShellSuite {
  @Override
  public void application(Launch launch) {}

  @BeforeEach
  void compile() throws IOException {
    Path library =
        write(
            "Library.java",
            """
            package lib;
            public class Library {
              public interface Store<T> { void save(T item); void drop(); }
              public static class Base { public void audit() {} }
              public @interface Costly {}
            }
            """);
    Path application =
        write(
            "Orders.java",
            """
            package app;
            import lib.Library.*;
            public abstract class Orders extends Base implements Store<String> {
              static { System.exit(9); }
              public void save(String order) {}
              @Costly void export(int year, String[] columns) {}
            }
            """);
    run("javac", "--release", "8", "-d", path("lib"), library.toString());
    run("javac", "--release", "8", "-d", path("app"), "-cp", path("lib"), application.toString());
  }

  @Test
  void everyPackagingListsTheSameMethods() throws Exception {
    rule("\"lib.Library.Store.save\", \"app.Orders.audit\", \"@lib.Library.Costly\"");
    shell.run("mkdir jars war boot war/WEB-INF war/WEB-INF/lib; cp -r app war/WEB-INF/classes");
    run("jar", "cf", path("jars/lib.jar"), "-C", path("lib"), ".");
    run("jar", "cf", path("jars/app.jar"), "-C", path("app"), ".");
    shell.run("cp jars/lib.jar war/WEB-INF/lib; cp -r war/WEB-INF boot/BOOT-INF");
    run("jar", "cf", path("app.war"), "-C", path("war"), ".");
    run("jar", "cf0", path("boot.jar"), "-C", path("boot"), ".");
    shell.run("(echo '#!/bin/sh'; cat boot.jar) > executable.jar");
    Path manifest = write("manifest", "Class-Path: jars/lib.jar gone.jar thin.jar\n");
    run("jar", "cfm", path("thin.jar"), manifest.toString(), "-C", path("app"), ".");

    for (String path : "app:lib jars/* app.war war executable.jar thin.jar".split(" ", -1)) {
      assertThat(shell.run(JAR + "check rules.conf --classpath '" + path + "'").lines())
          .as(path)
          .filteredOn(line -> line.startsWith("  matches"))
          .containsExactly(
              "  matches app.Orders.save(String)",
              "  matches lib.Library$Base.audit(), as inherited by app.Orders",
              "  matches app.Orders.export(int, String[])");
    }
  }

  @Test
  void eachSignatureThatMatchesNothingFailsWithTheNearestNames() throws Exception {
    rule(
        """
        "app.Orders.save", "java.util.zip.ZipFile.getComment", "shop.Orders.save",
        "app.Orders.audti", "app.Orders.export(int)", "lib.Library.Store.drop", "@lib.Costly"
        """);

    Job check = shell.start(JAR + "check rules.conf --classpath app:lib");

    assertThat(check.status()).isEqualTo(2);
    assertThat(check.out())
        .contains("matches java.util.zip.ZipFile.getComment()")
        .doesNotContain("is valid");
    assertThat(check.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).endsWith("on the class path; nearest: app.Orders"),
            line -> assertThat(line).endsWith("has no method audti; nearest: audit"),
            line -> assertThat(line).endsWith("it has: export(int, String[])"),
            line -> assertThat(line).contains("lib.Library.Store.drop has no code"),
            line -> assertThat(line).endsWith("nearest: lib.Library$Costly"));
  }

  @Test
  void anArgumentThatNoMatchedMethodHasGetsAWarning() throws Exception {
    write(
        "rules.conf",
        """
        rules.r {
          method = ["app.Orders.export", "app.Orders.save"], limit = 9/s
          key = [arg1, this, arg2.id], cost = arg2.size, when.arg3 = a
        }
        rules.s { method = "app.Orders.audit", limit = 9/s, key = arg0 }
        """);

    assertThat(shell.run(JAR + "check rules.conf --classpath app:lib").lines())
        .filteredOn(line -> line.contains("warning"))
        .containsExactly(
            "  warning: arg2 is missing in every call of these methods; the last is arg1",
            "  warning: arg3 is missing in every call of these methods; the last is arg1",
            "  warning: arg0 is missing in every call of these methods; they take none");
  }

  @Test
  void anEntryThatIsMissingOrNoArchiveIsBadInput() throws Exception {
    rule("\"app.Orders.save\"");

    Job missing = shell.start(JAR + "check rules.conf --classpath app:gone.jar");
    Job text = shell.start(JAR + "check rules.conf --classpath Orders.java");

    assertThat(missing.status()).isEqualTo(2);
    assertThat(missing.err()).isEqualTo("cannot read the class path: gone.jar does not exist\n");
    assertThat(text.status()).isEqualTo(2);
    assertThat(text.err()).contains("Orders.java is neither a folder nor a whole jar or war");
  }

  private void rule(String signatures) throws IOException {
    write("rules.conf", "rules.r { method = [" + signatures + "], concurrency = 1 }");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(shell.directory.resolve(name), text);
  }

  private String path(String name) {
    return shell.directory.resolve(name).toString();
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
