package dev.ratelimit.hook.weave;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * The code around one method for one site. It loads no class to write this:
 *
 * <pre>{@code
 * Object answer = RateLimitBridge.site(number).apply(this, values);      // values may be changed
 * if (answer instanceof Optional) return answer.get().get();
 * try {
 *   result = the method's own code;
 * } catch (Throwable thrown) {
 *   if (answer != null) answer.apply(null, thrown);
 *   throw thrown;
 * }
 * return answer == null ? result : answer.apply(result, null);
 * }</pre>
 *
 * <p>A site that needs no values gets null for the arguments and the result, and can replace
 * neither. Then nothing is allocated. A method without parameters passes null to any site.
 */
final class Advice extends MethodVisitor {
  private static final Type OBJECT = Type.getObjectType("java/lang/Object");
  private static final Type BRIDGE = Type.getObjectType("java/lang/RateLimitBridge");
  private static final Type FUNCTION = Type.getObjectType("java/util/function/BiFunction");
  private static final Type OPTIONAL = Type.getObjectType("java/util/Optional");
  private static final Type SUPPLIER = Type.getObjectType("java/util/function/Supplier");
  private static final Method SITE = new Method("site", FUNCTION, new Type[] {Type.INT_TYPE});
  private static final Method APPLY = new Method("apply", OBJECT, new Type[] {OBJECT, OBJECT});
  private static final Method GET = new Method("get", OBJECT, new Type[0]);

  /** A site, the receiver, an array twice, an index and a long. */
  private static final int DEEPEST_STACK = 7;

  private final Header method;
  private final int site;
  private final boolean withValues;
  private final Type returned;
  private final Locals locals;
  private final Operands operands;
  private final GeneratorAdapter code;
  private final Label start = new Label();
  private final Label onThrow = new Label();
  private final Label inPlace = new Label();
  private final List<Label> onReturn = new ArrayList<>();
  private @Nullable Label sharedExit;
  private @Nullable Label entryWithoutLine = new Label();

  private Advice(Header method, int site, boolean withValues, MethodVisitor output) {
    super(Opcodes.ASM9, output);
    this.method = method;
    this.site = site;
    this.withValues = withValues;
    this.returned = Type.getReturnType(method.descriptor);
    this.locals = new Locals(method, this);
    this.operands = new Operands(method, locals);
    this.code = new GeneratorAdapter(output, method.access, method.name, method.descriptor);
  }

  /** Returns a visitor for the method's own code, whose frames must be expanded. */
  static MethodVisitor around(Header method, int site, boolean withValues, MethodVisitor output) {
    return new Advice(method, site, withValues, output).operands;
  }

  @Override
  public void visitCode() {
    mv.visitCode();
    mv.visitLabel(entryWithoutLine);
    enter();
    locals.writeCopying(mv);
    mv.visitLabel(start);
  }

  /** The entry gets the method's first line, so that a refusal's stack trace points there. */
  @Override
  public void visitLineNumber(int line, Label first) {
    if (entryWithoutLine != null) {
      mv.visitLineNumber(line, entryWithoutLine);
      entryWithoutLine = null;
    }
    mv.visitLineNumber(line, first);
  }

  /** Has each return go to an exit, which lies outside all handlers. */
  @Override
  public void visitInsn(int opcode) {
    if (opcode != returned.getOpcode(Opcodes.IRETURN)) {
      mv.visitInsn(opcode);
      return;
    }
    if (hasResult()) {
      mv.visitVarInsn(returned.getOpcode(Opcodes.ISTORE), locals.spare);
    }
    boolean isClear = operands.clearBelow(returned.getSize(), mv);
    // Where paths join, their stacks must agree, and the old verifier loads the classes of their
    // locals, which may be missing.
    code.goTo(isClear && method.version > Opcodes.V1_6 ? sharedExit() : newExit());
  }

  private Label sharedExit() {
    if (sharedExit == null) {
      sharedExit = newExit();
    }
    return sharedExit;
  }

  private Label newExit() {
    Label exit = new Label();
    onReturn.add(exit);
    return exit;
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    exitByThrowing();
    onReturn.forEach(this::exitByReturning);
    if (withValues) {
      answerInPlace();
    }
    // Last in the table, so that the method's own handlers come first.
    mv.visitTryCatchBlock(start, onThrow, onThrow, null);
    mv.visitMaxs(maxStack + DEEPEST_STACK, maxLocals);
  }

  private void enter() {
    code.push(site);
    code.invokeStatic(BRIDGE, SITE);
    if (!method.isStatic()) {
      code.loadThis();
    } else {
      pushNull();
    }
    if (withValues && code.getArgumentTypes().length > 0) {
      packArguments();
    } else {
      pushNull();
    }
    code.invokeInterface(FUNCTION, APPLY);
    mv.visitVarInsn(Opcodes.ASTORE, locals.answer);
    if (withValues) {
      mv.visitVarInsn(Opcodes.ALOAD, locals.answer);
      code.instanceOf(OPTIONAL);
      code.ifZCmp(GeneratorAdapter.NE, inPlace);
      unpackArguments();
    }
  }

  private void packArguments() {
    Type[] parameters = code.getArgumentTypes();
    code.push(parameters.length);
    mv.visitTypeInsn(Opcodes.ANEWARRAY, OBJECT.getInternalName());
    for (int i = 0; i < parameters.length; i++) {
      code.dup();
      code.push(i);
      code.loadArg(i);
      code.valueOf(parameters[i]);
      code.arrayStore(OBJECT);
    }
    code.dup();
    mv.visitVarInsn(Opcodes.ASTORE, locals.spare);
  }

  private void unpackArguments() {
    Type[] parameters = code.getArgumentTypes();
    for (int i = 0; i < parameters.length; i++) {
      mv.visitVarInsn(Opcodes.ALOAD, locals.spare);
      code.push(i);
      code.arrayLoad(OBJECT);
      code.unbox(parameters[i]);
      code.storeArg(i);
    }
  }

  private void exitByThrowing() {
    Label rethrow = new Label();
    land(onThrow, Type.VOID_TYPE, "java/lang/Throwable");
    mv.visitVarInsn(Opcodes.ALOAD, locals.answer);
    code.ifNull(rethrow);
    mv.visitVarInsn(Opcodes.ASTORE, locals.spare);
    pushAnswer(FUNCTION);
    pushNull();
    mv.visitVarInsn(Opcodes.ALOAD, locals.spare);
    code.invokeInterface(FUNCTION, APPLY);
    code.pop();
    mv.visitVarInsn(Opcodes.ALOAD, locals.spare);
    land(rethrow, Type.VOID_TYPE, "java/lang/Throwable");
    code.throwException();
  }

  private void exitByReturning(Label exit) {
    Label unchanged = new Label();
    land(exit, returned);
    mv.visitVarInsn(Opcodes.ALOAD, locals.answer);
    code.ifNull(unchanged);
    pushAnswer(FUNCTION);
    if (withValues) {
      pushResult();
      code.valueOf(returned);
    } else {
      pushNull();
    }
    pushNull();
    code.invokeInterface(FUNCTION, APPLY);
    if (withValues) {
      returnBoxed();
    } else {
      code.pop();
    }
    land(unchanged, returned);
    pushResult();
    code.returnValue();
  }

  private void answerInPlace() {
    land(inPlace, Type.VOID_TYPE);
    pushAnswer(OPTIONAL);
    code.invokeVirtual(OPTIONAL, GET);
    code.checkCast(SUPPLIER);
    code.invokeInterface(SUPPLIER, GET);
    returnBoxed();
  }

  private void returnBoxed() {
    if (hasResult()) {
      code.unbox(returned);
    } else {
      code.pop();
    }
    code.returnValue();
  }

  private boolean hasResult() {
    return returned.getSort() != Type.VOID;
  }

  private void pushResult() {
    if (hasResult()) {
      mv.visitVarInsn(returned.getOpcode(Opcodes.ILOAD), locals.spare);
    }
  }

  private void pushAnswer(Type as) {
    mv.visitVarInsn(Opcodes.ALOAD, locals.answer);
    code.checkCast(as);
  }

  private void pushNull() {
    mv.visitInsn(Opcodes.ACONST_NULL);
  }

  private void land(Label target, Type inSpare, Object... stack) {
    mv.visitLabel(target);
    if (method.version >= Opcodes.V1_6) {
      Object[] frame = locals.frameWith(inSpare).toArray();
      mv.visitFrame(Opcodes.F_NEW, frame.length, frame, stack.length, stack);
    }
  }
}
