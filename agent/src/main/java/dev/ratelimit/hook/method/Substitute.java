package dev.ratelimit.hook.method;

import dev.ratelimit.gate.Refusal;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Mirror;
import dev.ratelimit.hook.Site;
import dev.ratelimit.kind.method.Fallback;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Rule;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Makes what a rule's {@code reject} asks one method to throw or return. No class may be loaded
 * while the method is hooked, so whether that fits the method shows at the first refusal.
 */
final class Substitute {
  private final Mirror mirror;
  private final Log log;
  private final String owner;
  private final String name;
  private final String descriptor;
  private final WeakReference<@Nullable ClassLoader> loader;
  private volatile WeakReference<@Nullable Method> found = new WeakReference<>(null);

  /** By rule, the setting that is known not to fit. A reload brings a new one. */
  private final Map<String, Fallback> misfits = new ConcurrentHashMap<>();

  /** The last result, if every refusal by its rule may return that very object. */
  volatile @Nullable Result constant;

  /** What a method returns when one version of a rule refuses it. */
  static final class Result implements Supplier<@Nullable Object> {
    final Rule rule;
    final Object forAdvice = Site.inPlace(this);
    private final @Nullable Object value;

    Result(Rule rule, @Nullable Object value) {
      this.rule = rule;
      this.value = value;
    }

    @Override
    public @Nullable Object get() {
      return value;
    }
  }

  Substitute(Mirror mirror, Log log, Candidate type, Member method) {
    this.mirror = mirror;
    this.log = log;
    this.owner = type.name();
    this.name = method.name();
    this.descriptor = method.descriptor();
    this.loader = new WeakReference<>(type.loader());
  }

  /** Returns a Throwable, or a Supplier of the result, or null for the usual refusal. */
  @Nullable Object answerTo(Refusal refusal, boolean returnsStage) {
    Result known = constant;
    if (known != null && known.rule == refusal.rule()) {
      return known;
    }
    String rule = refusal.rule().name();
    Fallback fallback = (Fallback) refusal.rule().policies().answer;
    if (fallback == null || misfits.get(rule) == fallback) {
      return null;
    }
    String why;
    try {
      if (fallback.thrown != null) {
        return exception(fallback.thrown, refusal.message(), returnsStage);
      }
      Object result = Results.of(method().getGenericReturnType(), fallback.value);
      Result answer = new Result(refusal.rule(), result);
      if (Results.isConstant(result)) {
        constant = answer;
      }
      return answer;
    } catch (IllegalArgumentException misfit) {
      why = misfit.getMessage();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      why = String.valueOf(e.getCause() == null ? e : e.getCause());
    }
    if (misfits.put(rule, fallback) != fallback) {
      log.line(
          String.format(
              "%s: reject does not fit %s.%s, so it throws RejectedExecutionException: %s",
              rule, owner, name, why));
    }
    return null;
  }

  /** A failed future may hold any exception, declared or not. */
  private Object exception(String className, String message, boolean returnsStage)
      throws ReflectiveOperationException {
    Class<?> type = load(className);
    if (!Throwable.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(className + " is no exception");
    }
    boolean checked =
        !RuntimeException.class.isAssignableFrom(type) && !Error.class.isAssignableFrom(type);
    if (checked
        && !returnsStage
        && Stream.of(method().getExceptionTypes()).noneMatch(each -> each.isAssignableFrom(type))) {
      throw new IllegalArgumentException("the method does not declare the checked " + className);
    }
    for (Object[] arguments : new Object[][] {{message}, {}}) {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        Class<?>[] parameters = constructor.getParameterTypes();
        if (parameters.length == arguments.length
            && Stream.of(parameters).allMatch(String.class::equals)) {
          mirror.unlock(type, constructor);
          return constructor.newInstance(arguments);
        }
      }
    }
    throw new IllegalArgumentException(
        className + " has no constructor that takes a message or nothing");
  }

  /** Finds a class by its name in Java source, too. */
  private Class<?> load(String className) {
    StringBuilder binary = new StringBuilder(className);
    List<String> spellings = new ArrayList<>(Arrays.asList(className, "java.lang." + className));
    for (int dot = binary.lastIndexOf("."); dot > 0; dot = binary.lastIndexOf(".")) {
      binary.setCharAt(dot, '$');
      spellings.add(binary.toString());
    }
    for (String spelling : spellings) {
      try {
        return Class.forName(spelling, false, loader.get());
      } catch (ClassNotFoundException tryTheNext) {
        // Only the last failure is worth telling.
      }
    }
    throw new IllegalArgumentException("the method's class loader finds no class " + className);
  }

  private Method method() throws ReflectiveOperationException {
    Method known = found.get();
    if (known != null) {
      return known;
    }
    for (Method method : Class.forName(owner, false, loader.get()).getDeclaredMethods()) {
      if (method.getName().equals(name) && Type.getMethodDescriptor(method).equals(descriptor)) {
        found = new WeakReference<>(method);
        return method;
      }
    }
    throw new NoSuchMethodException(name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Substitute)) {
      return false;
    }
    Substitute that = (Substitute) other;
    return loader.get() == that.loader.get()
        && owner.equals(that.owner)
        && name.equals(that.name)
        && descriptor.equals(that.descriptor);
  }

  @Override
  public int hashCode() {
    return Objects.hash(owner, name, descriptor);
  }
}
