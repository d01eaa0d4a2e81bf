package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerfDataTest {
  @Test
  void aJvmIsFoundWithoutProc() throws IOException {
    assertThat(PortableProcess.all())
        .filteredOn(jvm -> jvm.id() == ProcessHandle.current().pid())
        .map(OsProcess::application)
        .containsExactly(System.getProperty("sun.java.command").split(" ", -1)[0]);
  }

  @Test
  void aDamagedFileSaysNothing(@TempDir Path directory) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(32).putInt(0xcafec0c0).putInt(24, 999).putInt(28, 1);

    PerfData damaged = new PerfData(Files.write(directory.resolve("1"), header.array()));

    assertThat(damaged.application()).isEmpty();
    assertThat(damaged.refusesAttach()).isFalse();
  }
}
