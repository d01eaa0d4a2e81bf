package dev.ratelimit.insight;

import dev.ratelimit.harness.Java;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests that each have a shell, on the same Java as the application. */
abstract class ShellSuite implements Suite {
  Shell shell;

  @BeforeEach
  void openShell(Java java) throws IOException {
    shell = new Shell(java);
  }

  @AfterEach
  void closeShell() {
    shell.close();
  }
}
