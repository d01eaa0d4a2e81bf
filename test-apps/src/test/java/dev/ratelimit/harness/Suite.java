package dev.ratelimit.harness;

/**
 * Tests of one application, on each Java of the class's {@link OnJava}. A test, or a BeforeEach
 * method, takes what it needs as parameters:
 *
 * <ul>
 *   <li>{@link Jvm}: the JVM that the suite shares, which holds the {@link Rules} of all its tests
 *   <li>{@link Launch}: the application, not yet started, for a test that needs a JVM of its own
 *   <li>{@link Java}
 * </ul>
 */
public interface Suite {
  /** Names the main class, its libraries and whatever else the stack needs. */
  void application(Launch launch);

  /** The text that stands before the {@code rules} block in the shared JVM's file. */
  default String settings() {
    return "";
  }
}
