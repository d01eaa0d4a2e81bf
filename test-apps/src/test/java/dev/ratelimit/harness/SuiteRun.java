package dev.ratelimit.harness;

import static java.util.stream.Collectors.joining;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContext;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One suite on one Java: hands out JVMs, checks what they printed, and ends them. */
final class SuiteRun
    implements ClassTemplateInvocationContext,
        ParameterResolver,
        BeforeEachCallback,
        AfterEachCallback,
        AfterClassTemplateInvocationCallback {
  private final Java java;
  private final List<Jvm> shared = new ArrayList<>(1);
  private final List<Jvm> ownedByTest = new ArrayList<>();

  private SuiteRun(Java java) {
    this.java = java;
  }

  static final class PerJava implements ClassTemplateInvocationContextProvider {
    @Override
    public boolean supportsClassTemplate(ExtensionContext context) {
      return true;
    }

    @Override
    public boolean mayReturnZeroClassTemplateInvocationContexts(ExtensionContext context) {
      return true;
    }

    @Override
    public Stream<SuiteRun> provideClassTemplateInvocationContexts(ExtensionContext context) {
      String wanted = System.getProperty("javas");
      return Arrays.stream(context.getRequiredTestClass().getAnnotation(OnJava.class).value())
          .filter(
              version -> wanted == null || List.of(wanted.split(",", -1)).contains("" + version))
          .mapToObj(version -> new SuiteRun(new Java(version)));
    }
  }

  @Override
  public String getDisplayName(int index) {
    return java.toString();
  }

  @Override
  public List<Extension> getAdditionalExtensions() {
    return List.of(this);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    Prerequisites.require(java.isInstalled(), java.toString(), context.getRequiredTestClass());
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return Set.of(Jvm.class, Launch.class, Java.class).contains(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    if (type == Java.class) {
      return java;
    }
    Suite suite = (Suite) context.getRequiredTestInstance();
    return type == Launch.class ? launch(suite, ownedByTest) : sharedJvm(suite);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    List<Jvm> finished = List.copyOf(ownedByTest);
    ownedByTest.clear();
    end(finished);
    shared.forEach(Jvm::assertQuiet);
  }

  @Override
  public void afterClassTemplateInvocation(ExtensionContext context) {
    end(shared);
  }

  private Jvm sharedJvm(Suite suite) {
    if (shared.isEmpty()) {
      String rules =
          findAnnotatedMethods(suite.getClass(), Rules.class, TOP_DOWN).stream()
              .map(test -> test.getAnnotation(Rules.class).value())
              .collect(joining("\n", "\nrules {\n", "\n}\n"));
      launch(suite, shared).rules(suite.settings() + rules).spawn();
    }
    return shared.get(0).awaitReady();
  }

  private Launch launch(Suite suite, List<Jvm> owner) {
    Launch launch = new Launch(java, suite.getClass().getSimpleName(), owner::add);
    suite.application(launch);
    return launch;
  }

  private static void end(List<Jvm> jvms) {
    jvms.forEach(Jvm::kill);
    jvms.forEach(Jvm::assertQuiet);
  }
}
