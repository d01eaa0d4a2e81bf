package dev.ratelimit.hook.weave;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BystandersTest {
  private final Bystanders bystanders = new Bystanders();

  @ParameterizedTest
  @CsvSource({
    "java.util.HashMap, true",
    "sun.net.www.protocol.http.HttpURLConnection, false",
    "jdk.internal.net.http.HttpClientImpl, false",
    "jdk.proxy1.$Proxy7, false",
    "com.acme.OnTheBootClassPath, false"
  })
  void ofTheBootLoadersClassesOnlyTheJdksPlainOnesArePassedOver(String name, boolean passedOver) {
    assertThat(bystanders.include(null, name)).isEqualTo(passedOver);
  }

  @ParameterizedTest
  @CsvSource({
    "jdk.internal.reflect.GeneratedMethodAccessor3, true",
    "sun.reflect.GeneratedConstructorAccessor1, true",
    "com.sun.org.vendor.Statement, false",
    "com.acme.Generated, false"
  })
  void ofOtherLoadersClassesOnlyThoseOfReflectionAre(String name, boolean passedOver) {
    assertThat(bystanders.include(new ClassLoader() {}, name)).isEqualTo(passedOver);
  }
}
