package dev.ratelimit.kind.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignatureTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme.Reports.generate, com.acme.Reports, generate, true",
    "com.acme.Reports#generate, com.acme.Reports, generate, true",
    "com.acme.Reports::generate, com.acme.Reports, generate, true",
    "com.acme.Reports.generate, com.acme.Reports, generateAll, false",
    "com.acme.Reports.generate, com.acme.Reports$Daily, generate, false",
    "com.acme.Reports.Daily.run, com.acme.Reports$Daily, run, true",
    "com.acme.Reports$Daily.run, com.acme.Reports$Daily, run, true",
    "com.acme.*Dao.find*, com.acme.shop.OrderDao, findAll, true",
    "com.acme.*Dao.find*, org.acme.OrderDao, findAll, false",
    "com.acme.Reports.*, com.acme.Reports, anything, true",
    "com.acme.Native#Call, com.acme.Native, Call, true",
    "Main.größe, Main, größe, true",
    "java.lang.ProcessBuilder.start, java.lang.ProcessBuilder, start, true"
  })
  void matchesClassAndName(String text, String type, String method, boolean matches) {
    Signature signature = Signature.parse(text);

    assertThat(signature.matchesClass(type) && signature.matchesName(method)).isEqualTo(matches);
    assertThat(signature.annotation()).isNull();
    assertThat(signature).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                 | int long                  | true
          ()                                 | ''                        | true
          ()                                 | int                       | false
          (String, int)                      | java.lang.String int      | true
          ( java.lang.String , int )         | java.lang.String int      | true
          (String, int)                      | java.lang.String long     | false
          (String)                           | a.MyString                | false
          (String)                           | java.lang.String[]        | false
          (String, ..)                       | java.lang.String          | true
          (String, ..)                       | java.lang.String int long | true
          (String, ..)                       | int java.lang.String      | false
          (String, ..)                       | ''                        | false
          (int, .., long)                    | int byte byte long        | true
          (.., long)                         | long int                  | false
          (*, int)                           | a.B[] int                 | true
          (String...)                        | java.lang.String[]        | true
          (int [] ...)                       | int[][]                   | true
          (C[], B.C, a.B$C)                  | a.B$C[] a.B$C a.B$C       | true
          (Map<String, List<? extends T>>[]) | java.util.Map[]           | true
          """)
  void parenthesesNarrowTheOverloads(String written, String actual, boolean matches) {
    List<String> types = actual.isEmpty() ? List.of() : List.of(actual.split(" ", -1));

    assertThat(Signature.parse("a.B.run" + written).matchesParameters(types)).isEqualTo(matches);
  }

  @Test
  void annotationMayBeNestedWithADot() {
    Signature signature = Signature.parse("@com.acme.Marks.Costly");

    assertThat(signature.annotation()).isEqualTo("com.acme.Marks.Costly");
    assertThat(signature.matchesAnnotation("com.acme.Marks$Costly")).isTrue();
    assertThat(signature.matchesAnnotation("com.acme.Marks$Cheap")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          generate                   | names no class
          Reports                    | names no method
          com.acme.*                 | "com.acme.*.*"
          com.acme.*Service          | "com.acme.*Service.*"
          *.*                        | every method in the JVM
          void com.acme.A.run()      | return type
          com.acme.A.run(            | not of the form
          com..A.run                 | not of the form
          com.acme.A#                | not of the form
          com.acme.A.<init>          | constructor
          com.acme.A::new            | constructor
          com.acme.A.run(String s)   | only types
          com.acme.A.run(int,)       | only types
          com.acme.A.run(String..)   | only types
          com.acme.A.run(List<T)     | without its partner
          com.acme.A.run(.., int, ..)| more than once
          @com.acme.*                | annotation's full name
          @                          | annotation's full name
          """)
  void badSignatureSaysWhatIsWrong(String text, String hint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Signature.parse(text))
        .withMessageContainingAll(text, hint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.lang.ThreadLocal",
        "java.lang.ThreadLocal$ThreadLocalMap",
        "java.lang.Thread",
        "java.lang.Object",
        "java.lang.String",
        "java.lang.System",
        "java.lang.Long",
        "java.lang.ref.WeakReference",
        "java.lang.invoke.MethodHandle",
        "java.util.Map.Entry",
        "java.util.ArrayList",
        "java.util.concurrent.ConcurrentHashMap",
        "java.util.concurrent.locks.*",
        "java.util.concurrent.atomic.AtomicLong",
        "jdk.internal.misc.Unsafe"
      })
  void classThatTheGateRunsOnIsOffLimits(String type) {
    assertThat(Signature.isOffLimits(type)).isTrue();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Signature.parse(type + ".get"))
        .withMessageContaining("the agent itself runs on " + type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "java.lang.ProcessBuilder", "java.lang.Runtime", "java.lang.management.ThreadInfo",
        "java.util.UUID", "java.util.zip.ZipFile", "java.util.concurrent.ExecutorService",
        "java.nio.file.Files", "jdk.internal.net.http.HttpClientImpl", "com.acme.HashMap"
      })
  void otherClassesMayBeLimited(String type) {
    assertThat(Signature.isOffLimits(type)).isFalse();
  }
}
