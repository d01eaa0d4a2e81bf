package dev.ratelimit.kind.method;

import dev.ratelimit.rule.ForeignSyntax;
import dev.ratelimit.rule.Glob;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names methods, as in {@code com.acme.Reports.generate(String, ..)} or {@code @com.acme.Costly}.
 * One that names an annotation matches every class, name and parameter list. The tests of this
 * class load no other, so they are safe while a class is being transformed.
 */
public final class Signature {
  private static final String NAME = "[\\p{javaJavaIdentifierPart}*]++";
  private static final String DOTTED = NAME + "(?:\\." + NAME + ")*+";
  private static final Pattern SYNTAX =
      Pattern.compile("(" + DOTTED + ")(?:(?:#|::)(" + NAME + "))?\\s*(?:\\(([^()]*)\\))?");

  private final String text;
  private final @Nullable String annotation;
  private final Glob className;
  private final Glob methodName;
  private final Parameters parameters;
  private final boolean wildcardName;
  private final boolean jdk;
  private final @Nullable String exactClass;

  private Signature(
      String text, @Nullable String annotation, String type, String method, String parameters) {
    this.text = text;
    this.annotation = annotation;
    this.className = Glob.of(dotted(type));
    this.methodName = Glob.of(method);
    this.parameters = new Parameters(parameters);
    this.wildcardName = method.contains("*");
    this.jdk = type.matches("(javax?|jdk|sun|com\\.sun|org\\.(w3c|xml))\\..*");
    this.exactClass = type.contains("*") ? null : binary(type);
  }

  /** Throws IllegalArgumentException, with a message for the operator, at a bad signature. */
  public static Signature parse(String text) {
    ForeignSyntax.refuseNegation(text);
    if (text.indexOf('(') < 0) {
      ForeignSyntax.refuseList(text);
    }
    try {
      return text.startsWith("@") ? parseAnnotation(text) : parseMethod(text);
    } catch (IllegalArgumentException bad) {
      throw new IllegalArgumentException("the signature \"" + text + "\" " + bad.getMessage(), bad);
    }
  }

  /** Returns whether the agent itself runs on that class, which must then never be hooked. */
  public static boolean isOffLimits(String binaryName) {
    return OffLimits.hasClass(binaryName);
  }

  /** Returns the annotation's name as it was written, or null if methods are named directly. */
  public @Nullable String annotation() {
    return annotation;
  }

  public String classPattern() {
    return className.toString();
  }

  public String methodPattern() {
    return methodName.toString();
  }

  public boolean hasWildcardName() {
    return wildcardName;
  }

  /** Returns whether a package of the JDK is spelled out. A wildcard alone never reaches there. */
  public boolean mayNameJdk() {
    return jdk;
  }

  /** Returns the likely binary name of the class, or null if it has a wildcard. */
  public @Nullable String exactClass() {
    return exactClass;
  }

  public boolean matchesAnnotation(String binaryName) {
    return annotation != null && dotted(annotation).equals(dotted(binaryName));
  }

  public boolean matchesClass(String binaryName) {
    return className.matches(dotted(binaryName));
  }

  public boolean matchesName(String name) {
    return methodName.matches(name);
  }

  /** Tests types given as {@code java.lang.String}, {@code int} or {@code a.B$C[]}. */
  public boolean matchesParameters(List<String> typeNames) {
    return parameters.matches(typeNames);
  }

  boolean canHaveArgument(int index) {
    return parameters.canHave(index);
  }

  /** Returns the signature as it was written. */
  @Override
  public String toString() {
    return text;
  }

  private static Signature parseAnnotation(String text) {
    String name = text.substring(1);
    if (!name.matches(DOTTED) || name.contains("*")) {
      throw new IllegalArgumentException(
          "must be an annotation's full name and nothing else, as in \"@com.acme.Costly\"");
    }
    return new Signature(text, name, "*", "*", Parameters.ANY);
  }

  private static Signature parseMethod(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          text.contains("init>")
              ? "names a constructor or initializer, and only methods can be limited"
              : "is not of the form \"com.acme.Reports.generate(String, ..)\", which has no"
                  + " modifiers or return type and may leave out the parentheses");
    }
    String type = parts.group(1);
    String method = parts.group(2);
    String parameters = parts.group(3);
    if (method == null) {
      int dot = type.lastIndexOf('.');
      method = type.substring(dot + 1);
      checkNamesMethod(type, dot, parameters != null);
      type = type.substring(0, dot);
    }
    checkCanBeHooked(type, method);
    return new Signature(
        text, null, type, method, parameters == null ? Parameters.ANY : parameters);
  }

  /** Catches a class or a package that would be read as a method, and so never match. */
  private static void checkNamesMethod(String name, int lastDot, boolean hasParentheses) {
    String last = name.substring(lastDot + 1);
    if (lastDot < 0 && (hasParentheses || !Character.isUpperCase(last.charAt(0)))) {
      throw new IllegalArgumentException("names no class; write \"com.acme.Reports." + last + '"');
    }
    if (!hasParentheses && Character.isUpperCase(last.charAt(0))) {
      throw new IllegalArgumentException(
          "names no method. Outside quotes # starts a comment, so quote the whole of \""
              + name
              + "#method\"; for all methods of the class write \""
              + name
              + ".*\"");
    }
    String owner = name.substring(0, lastDot);
    if (last.contains("*") && owner.matches("[\\p{Ll}\\p{N}_.]+")) {
      throw new IllegalArgumentException(
          "names classes but no method; for all their methods write \"" + name + ".*\"");
    }
  }

  private static void checkCanBeHooked(String type, String method) {
    if (method.equals("new")) {
      throw new IllegalArgumentException("names a constructor, and only methods can be limited");
    }
    if (type.matches("[*.]+") && method.matches("\\*+")) {
      throw new IllegalArgumentException("is every method in the JVM; name a package or a class");
    }
    if (type.contains("*") ? OffLimits.hasPackageOf(type) : OffLimits.hasClass(type)) {
      throw new IllegalArgumentException(
          "cannot be limited, because the agent itself runs on "
              + type
              + " while it decides on a call; name the application's method that calls it");
    }
  }

  /** By convention, what follows a capitalised name is a nested class. */
  private static String binary(String className) {
    Matcher outer = Pattern.compile("(^|\\.)\\p{Lu}").matcher(className);
    int nested = outer.find() ? outer.end() : className.length();
    return className.substring(0, nested) + className.substring(nested).replace('.', '$');
  }

  private static String dotted(String className) {
    return className.replace('$', '.');
  }
}
