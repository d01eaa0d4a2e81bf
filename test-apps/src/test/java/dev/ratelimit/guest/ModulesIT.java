package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Jars;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

/** Applications and runtimes that are made of modules. */
@OnJava({17, 25})
class ModulesIT extends WorkshopSuite {
  @Test
  void aModuleThatExportsNothingIsLimitedByItsPrivateFields(Launch launch) throws IOException {
    Map<String, byte[]> files = Jars.packages("com.acme.workshop", "com.acme.console");
    files.put("module-info.class", moduleInfo());
    Path jar = Jars.write(launch.directory().resolve("workshop.jar"), Map.of(), files);
    launch.options("--module-path=" + jar).rules(RULE + BY_FIELD);
    Jvm jvm = launch.main("--module=workshop/com.acme.workshop.Workshop").start();

    assertLimited(jvm);
    assertThat(jvm.askInt("start", "drill")).isEqualTo(2);
    assertThat(jvm.askInt("start", "saw")).isEqualTo(2);
  }

  @Test
  void aRuntimeOfTwoModulesHoldsLimitsUnderEveryKindOfRule(Launch launch) throws Exception {
    String others =
        """
        rules.in { http-server {}, key = client-ip, limit = 1/h }
        rules.out { http-client {}, limit = 1/h }
        rules.sql { jdbc {}, limit = 1/h }
        """;

    assertLimited(withTwoModules(launch).rules(RULE + others).start());
  }

  /** Some builds of the JDK have no jmods, and cannot be linked. They can still hide modules. */
  private static Launch withTwoModules(Launch launch) throws Exception {
    String modules = "java.base,java.instrument";
    if (!Files.isDirectory(launch.java().home().resolve("jmods"))) {
      return launch.options("--limit-modules", modules);
    }
    Path runtime = launch.directory().resolve("runtime");
    String jlink = launch.java().home().resolve("bin/jlink").toString();
    Process linking =
        new ProcessBuilder(jlink, "--add-modules=" + modules, "--output=" + runtime)
            .redirectErrorStream(true)
            .redirectOutput(launch.directory().resolve("jlink.txt").toFile())
            .start();
    assertThat(linking.waitFor()).isZero();
    return launch.runtime(runtime);
  }

  private static byte[] moduleInfo() {
    ClassWriter file = new ClassWriter(0);
    file.visit(Opcodes.V9, Opcodes.ACC_MODULE, "module-info", null, null, null);
    ModuleVisitor module = file.visitModule("workshop", 0, null);
    module.visitRequire("java.base", Opcodes.ACC_MANDATED, null);
    return file.toByteArray();
  }
}
