package dev.ratelimit.httpserver;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * Runs the snippets of docs/servers.md, but for those of Tomcat and Jetty. The rules file is
 * invalid, so a JVM that gets the agent names it and ends before any server starts.
 */
class ServersPageIT {
  private final Path directory = Build.newDirectory("servers-page").toAbsolutePath();

  @Test
  void wildFly() throws Exception {
    new Archive()
        .folder("bin", WildFly.ZIP, WildFly.ROOT + "/bin")
        .text("addition", snippet("WildFly"))
        .folder("jboss-modules.jar", WildFly.ZIP, WildFly.ROOT + "/jboss-modules.jar")
        .unpack(directory);
    startsTheAgent("cat addition >> bin/standalone.conf && sh bin/standalone.sh");
  }

  @Test
  void springBoot() throws Exception {
    new Archive()
        .text("META-INF/MANIFEST.MF", "Main-Class: App\n")
        .zip(directory.resolve("app.jar"));
    startsTheAgent(snippet("Spring Boot"));
  }

  @Test
  void theVariableOfAnImage() throws Exception {
    String variable = snippet("A container image").split("ENV ", -1)[1].strip();
    startsTheAgent(variable + " java -version");
  }

  private String snippet(String heading) throws IOException {
    String page = Files.readString(Path.of("../docs/servers.md"));
    String block = page.substring(page.indexOf("## " + heading)).split("```", -1)[1];
    return block.substring(block.indexOf('\n') + 1).replace("/opt/ratelimit", directory.toString());
  }

  private void startsTheAgent(String command) throws IOException, InterruptedException {
    Files.copy(Build.AGENT_JAR, directory.resolve("ratelimit.jar"));
    Files.writeString(directory.resolve("rules.conf"), "no-such-setting = 1");
    Path output = directory.resolve("output.txt");
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).directory(directory.toFile());
    String javaHome = System.getProperty("java.home");
    shell.environment().clear();
    shell.environment().put("JAVA_HOME", javaHome);
    shell.environment().put("PATH", javaHome + "/bin:" + System.getenv("PATH"));
    Process process = shell.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(3, MINUTES)).as("the server has ended").isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertThat(output).content().contains("rules.conf:1:", "no-such-setting");
  }
}
