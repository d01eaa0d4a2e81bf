package dev.ratelimit.insight;

import dev.ratelimit.harness.Java;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests that each have a shell, on the same Java as the application. */
public abstract class ShellSuite implements Suite {
  protected Shell shell;

  @BeforeEach
  protected void openShell(Java java) throws IOException {
    shell = new Shell(java);
  }

  @AfterEach
  protected void closeShell() {
    shell.close();
  }
}
