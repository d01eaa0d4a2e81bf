package dev.ratelimit.hook;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A method as its class file declares it. Type names are binary names, as in {@code a.B$C[]}. */
public final class Member {
  private final int access;
  private final String name;
  private final String descriptor;
  private final String @Nullable [] exceptions;
  private List<String> annotations = Collections.emptyList();
  @Nullable String bridgedDescriptor;

  Member(int access, String name, String descriptor, String @Nullable [] exceptions) {
    this.access = access;
    this.name = name;
    this.descriptor = descriptor;
    this.exceptions = exceptions;
  }

  public String name() {
    return name;
  }

  public String descriptor() {
    return descriptor;
  }

  public List<String> parameters() {
    return parametersOf(descriptor);
  }

  public String returnType() {
    return Type.getReturnType(descriptor).getClassName();
  }

  public List<String> annotations() {
    return annotations;
  }

  /** Returns the parameters of the method that this bridge method calls, or null for any other. */
  public @Nullable List<String> bridgedParameters() {
    return bridgedDescriptor == null ? null : parametersOf(bridgedDescriptor);
  }

  /** Tests the name and how the parameters' type names end, which holds for shaded copies too. */
  public boolean is(String methodName, String... parameterEndings) {
    if (!name.equals(methodName)) {
      return false;
    }
    List<String> parameters = parameters();
    boolean same = parameters.size() == parameterEndings.length;
    for (int i = 0; same && i < parameterEndings.length; i++) {
      same = parameters.get(i).endsWith(parameterEndings[i]);
    }
    return same;
  }

  /** Returns whether the method declares an exception whose name contains that text. */
  public boolean throwsSome(String text) {
    return exceptions != null && Arrays.stream(exceptions).anyMatch(type -> type.contains(text));
  }

  public boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }

  public boolean isOverridable() {
    return (access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0;
  }

  public boolean isInherited() {
    return (access & Opcodes.ACC_PRIVATE) == 0;
  }

  /** Returns whether a programmer wrote this method, as opposed to a compiler. */
  public boolean isWritten() {
    return (access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE)) == 0 && name.charAt(0) != '<';
  }

  /** Returns whether this is a written method with a body. */
  public boolean isHookable() {
    return isWritten() && (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0;
  }

  void annotate(String type) {
    annotations = new ArrayList<>(annotations);
    annotations.add(type);
  }

  boolean isBridge() {
    return (access & Opcodes.ACC_BRIDGE) != 0;
  }

  private static List<String> parametersOf(String descriptor) {
    List<String> names = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      names.add(type.getClassName());
    }
    return names;
  }
}
