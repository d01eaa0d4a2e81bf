package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Operator;
import dev.ratelimit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** JVMs of other users, and in containers. It takes root to set them up. */
@OnJava({8, 17})
class UsersIT extends PackerSuite {
  private static final int OWNER = 65534;
  private static final int STRANGER = 1;

  /** Leaves nothing writable but a new /tmp, which is noexec if $0 says so. */
  private static final String CONTAINER =
      """
      mount -t tmpfs -o "$0" tmpfs /tmp && mount -o remount,bind,ro / || exit
      for each in /var/tmp /dev/shm; do mount -o remount,bind,ro $each 2>/dev/null; done
      exec "$@"
      """;

  /** Copies of all that the other users need, outside of root's home and the container's /tmp. */
  private Path shared;

  @BeforeEach
  void share() throws IOException {
    boolean able = Shell.succeeds("unshare -mpf --mount-proc setpriv --reuid=$1 true", OWNER);
    Prerequisites.require(able, "root, with unshare and setpriv", getClass());
    shared = Files.createTempDirectory(Path.of("/var/tmp"), "ratelimit-test");
    Files.copy(Build.AGENT_JAR, shared.resolve("ratelimit.jar"));
    Files.copy(Build.APPLICATIONS_JAR, shared.resolve("application.jar"));
    Files.copy(file, shared.resolve("rules.conf"));
    Shell.run("chmod -R a+rX \"$1\"", shared);
    Path home = launch.java().home();
    Path runtime = Files.exists(home.resolve("jre")) ? home.resolve("jre") : home;
    boolean open = Shell.succeeds("setpriv --reuid=$1 ls \"$2\"", OWNER, runtime);
    String provide = open ? "ln -s \"$1\" \"$2\"" : "cp -a \"$1/\" \"$2\" && chmod -R a+rX \"$2\"";
    Shell.run(provide, runtime, shared.resolve("java"));
    launch.classPath(shared.resolve("application.jar"));
  }

  @AfterEach
  void removeCopies() {
    if (shared != null) {
      Shell.run("rm -rf \"$1\"", shared);
    }
  }

  @Test
  void onlyTheOwnerAndRootCanReadOrCommandTheAgent() throws IOException {
    Jvm jvm = launch.launcher(javaAs(OWNER)).start();
    Operator root = operator(List.of(shared + "/java/bin/java"));
    Operator stranger = operator(javaAs(STRANGER));
    Path rules = shared.resolve("rules.conf");

    stranger.run("attach", jvm.pid(), rules).failed(1, "belongs to nobody", "as root");
    assertUntouched(jvm);

    assertAttaches(root, jvm, jvm.pid(), rules);
    stranger.run("status", jvm.pid()).failed(1, "belongs to nobody");
    stranger.run("detach", jvm.pid()).failed(1, "belongs to nobody");
    assertThat(stranger.run("ps").out()).doesNotContain("Packer");
    Path mailbox = new Insides(jvm.pid()).mailbox();
    assertThat(mayUse(OWNER, mailbox)).isTrue();
    assertThat(mayUse(STRANGER, mailbox)).isFalse();

    assertThat(root.run("status", jvm.pid()).succeeded()).contains("packing");
    operator(javaAs(OWNER)).run("detach", jvm.pid()).succeeded();
    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);
  }

  @Test
  void aJarOrFileThatTheOwnerCannotReadIsNamed() {
    Jvm jvm = launch.launcher(javaAs(OWNER)).start();
    Operator root = operator(List.of(shared + "/java/bin/java"));

    for (String name : List.of("ratelimit.jar", "rules.conf")) {
      Shell.run("chmod 600 \"$1\"", shared.resolve(name));
      root.run("attach", jvm.pid(), shared.resolve("rules.conf"))
          .failed(name.endsWith("jar") ? 1 : 2, "nobody, who cannot read " + shared.resolve(name));
    }

    assertUntouched(jvm);
  }

  @Test
  void worksInsideAContainer() {
    // Java 8 has no Unix sockets, so there the command needs a place for native code.
    Jvm jvm = startContainer(launch.java().version() < 16 ? "exec" : "noexec");
    Operator inside = operator(javaAs(OWNER, "nsenter", "-m", "-p", "-t", "" + hostPid(jvm)));

    assertAttaches(inside, jvm, 1, shared.resolve("rules.conf"));
    assertThat(inside.run("ps").succeeded()).containsPattern("(?m)^1 +nobody +yes");
    inside.run("detach", 1).succeeded();

    assertThat(packedOutOfFive(jvm, "ann")).isEqualTo(5);
  }

  @Test
  void reachesIntoAContainerThatHasNeitherTheJarNorTheFile() throws IOException {
    Jvm jvm = startContainer("noexec");
    long pid = hostPid(jvm);
    Path outside = Files.createTempDirectory(Path.of("/tmp"), "ratelimit-test");
    Path itsTmp = Path.of("/proc/" + pid + "/root/tmp");
    try {
      Path jar = Files.copy(Build.AGENT_JAR, outside.resolve("ratelimit.jar"));
      Path rules = Files.copy(file, outside.resolve("rules.conf"));
      Operator host = new Operator(launch, each -> each.jar(jar));

      host.run("attach", pid, rules).failed(2, "file system of its own", "to " + itsTmp);
      Shell.run("install -m 644 \"$1\" \"$2\"", rules, itsTmp);
      assertAttaches(host, jvm, pid, itsTmp.resolve("rules.conf"));
      host.run("detach", pid).succeeded();

      assertThat(itsTmp).isDirectoryNotContaining("glob:**ratelimit-*");
    } finally {
      Shell.run("rm -rf \"$1\"", outside);
    }
  }

  @Test
  void aContainerWithoutAWritableTmpIsToldSo() {
    Jvm jvm = startContainer("ro");

    operator(List.of(shared + "/java/bin/java"))
        .run("attach", hostPid(jvm), shared.resolve("rules.conf"))
        .failed(1, "cannot write to /tmp", "-javaagent");

    assertUntouched(jvm);
  }

  private Jvm startContainer(String tmpOption) {
    List<String> words =
        javaAs(OWNER, "unshare", "-mpf", "--mount-proc", "sh", "-c", CONTAINER, tmpOption);
    return launch.launcher(words).start();
  }

  private static long hostPid(Jvm container) {
    return ProcessHandle.of(container.pid()).orElseThrow().children().findAny().orElseThrow().pid();
  }

  private static boolean mayUse(int user, Path directory) {
    return Shell.succeeds(
        "setpriv --reuid=$1 --regid=$1 --clear-groups test -r $2 -o -w $2 -o -x $2",
        user,
        directory);
  }

  private Operator operator(List<String> java) {
    return new Operator(launch, each -> each.launcher(java).jar(shared.resolve("ratelimit.jar")));
  }

  private List<String> javaAs(int user, String... through) {
    List<String> words = new ArrayList<>(List.of(through));
    words.addAll(List.of("setpriv", "--reuid=" + user, "--regid=" + user, "--clear-groups"));
    words.addAll(List.of("env", "-C", "/", shared + "/java/bin/java"));
    return words;
  }
}
