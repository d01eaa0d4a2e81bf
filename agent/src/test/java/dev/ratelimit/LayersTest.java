package dev.ratelimit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Holds the code to what docs/architecture.md says. */
class LayersTest {
  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/ratelimit/packaging/"))
          .importPackages("dev.ratelimit");

  @Test
  void aCallFlowsOneWay() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name :
        "limit log rule kind gate redis hook report control discover simulate channel cli"
            .split(" ", -1)) {
      layers = layers.layer(name).definedBy("dev.ratelimit." + name + "..");
    }
    layers
        .whereLayer("limit")
        .mayNotAccessAnyLayer()
        .whereLayer("log")
        .mayNotAccessAnyLayer()
        .whereLayer("rule")
        .mayOnlyAccessLayers("limit", "log")
        .whereLayer("kind")
        .mayOnlyAccessLayers("rule", "limit", "log")
        .whereLayer("gate")
        .mayOnlyAccessLayers("rule", "limit", "log")
        .whereLayer("redis")
        .mayOnlyAccessLayers("gate", "rule", "limit", "log")
        .whereLayer("hook")
        .mayOnlyAccessLayers("gate", "kind", "rule", "limit", "log")
        .whereLayer("discover")
        .mayOnlyAccessLayers("channel", "gate", "kind", "rule", "log")
        .whereLayer("simulate")
        .mayOnlyAccessLayers("report", "gate", "kind", "rule", "limit", "log")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(AGENT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.ratelimit.(**)").should().beFreeOfCycles().check(AGENT);
  }

  @Test
  void onlyHooksKnowAsm() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.ratelimit.hook..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.objectweb.asm..")
        .check(AGENT);
  }

  @Test
  void algorithmsReadNoClockAndNeverSleep() {
    noClasses()
        .that()
        .resideInAPackage("dev.ratelimit.limit..")
        .should()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, LockSupport.class)
        .check(AGENT);
  }

  @Test
  void nothingStartsTheJdksLogging() {
    noClasses().should().dependOnClassesThat().resideInAPackage("java.util.logging").check(AGENT);
  }
}
