package dev.ratelimit.hook.weave;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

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
 * neither. Then nothing is allocated.
 */
final class Advice {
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

  private final MethodNode method;
  private final boolean withValues;
  private final String owner;
  private final int version;
  private final Type returned;
  private final Locals locals;

  /** What has been written and not yet put into the method. */
  private final MethodNode draft = new MethodNode();

  private final GeneratorAdapter code;
  private final List<LabelNode> onReturn = new ArrayList<>();
  private final LabelNode onThrow = new LabelNode();
  private final LabelNode inPlace = new LabelNode();

  /** The version is the major one of the class file. */
  Advice(String owner, int version, MethodNode method, boolean withValues) {
    this.owner = owner;
    this.version = version;
    this.method = method;
    this.withValues = withValues;
    this.returned = Type.getReturnType(method.desc);
    this.locals = new Locals(owner, method);
    this.code = new GeneratorAdapter(draft, method.access, method.name, method.desc);
  }

  void wrap(int site) {
    Frame<BasicValue>[] states = analyze();
    locals.makeRoomIn(method);
    redirectReturns(states);

    LabelNode start = new LabelNode();
    enter(site);
    locals.writeCopying(draft);
    draft.instructions.add(start);
    method.instructions.insert(draft.instructions);

    exitByThrowing();
    onReturn.forEach(this::exitByReturning);
    if (withValues) {
      answerInPlace();
    }
    method.instructions.add(draft.instructions);

    // Last in the table, so that the method's own handlers come first.
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, onThrow, onThrow, null));
    method.maxStack = Math.max(method.maxStack, DEEPEST_STACK);
  }

  /** Returns the state before each instruction, or null for one that cannot be reached. */
  private Frame<BasicValue>[] analyze() {
    try {
      return new Analyzer<>(new BasicInterpreter()).analyze(owner, method);
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException("cannot follow the code of " + method.name, e);
    }
  }

  /** Has each return go to an exit, which lies outside all handlers. */
  private void redirectReturns(Frame<BasicValue>[] states) {
    AbstractInsnNode[] steps = method.instructions.toArray();
    for (int i = 0; i < steps.length; i++) {
      if (steps[i].getOpcode() == returned.getOpcode(Opcodes.IRETURN) && states[i] != null) {
        jumpToExit(states[i]);
        method.instructions.insert(steps[i], draft.instructions);
        method.instructions.remove(steps[i]);
      }
    }
  }

  private void jumpToExit(Frame<BasicValue> state) {
    int depth = state.getStackSize();
    if (hasResult()) {
      draft.visitVarInsn(returned.getOpcode(Opcodes.ISTORE), locals.spare);
      depth--;
    }
    // Kotlin and others return with more on the stack than the result, but a jump cannot.
    while (depth > 0) {
      draft.visitInsn(state.getStack(--depth).getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
    }
    // Where paths join, the old verifier loads the classes of their locals, which may be missing.
    if (onReturn.isEmpty() || version <= Opcodes.V1_6) {
      onReturn.add(new LabelNode());
    }
    jump(Opcodes.GOTO, onReturn.get(onReturn.size() - 1));
  }

  private void enter(int site) {
    showFirstLine();
    code.push(site);
    code.invokeStatic(BRIDGE, SITE);
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      code.loadThis();
    } else {
      pushNull();
    }
    if (withValues) {
      packArguments();
    } else {
      pushNull();
    }
    code.invokeInterface(FUNCTION, APPLY);
    draft.visitVarInsn(Opcodes.ASTORE, locals.answer);
    if (withValues) {
      draft.visitVarInsn(Opcodes.ALOAD, locals.answer);
      code.instanceOf(OPTIONAL);
      jump(Opcodes.IFNE, inPlace);
      unpackArguments();
    }
  }

  /** So that a refusal's stack trace points into the method. */
  private void showFirstLine() {
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof LineNumberNode) {
        LabelNode here = new LabelNode();
        draft.instructions.add(here);
        draft.instructions.add(new LineNumberNode(((LineNumberNode) step).line, here));
        return;
      }
    }
  }

  private void packArguments() {
    Type[] parameters = code.getArgumentTypes();
    code.push(parameters.length);
    code.newArray(OBJECT);
    for (int i = 0; i < parameters.length; i++) {
      code.dup();
      code.push(i);
      code.loadArg(i);
      code.valueOf(parameters[i]);
      code.arrayStore(OBJECT);
    }
    code.dup();
    draft.visitVarInsn(Opcodes.ASTORE, locals.spare);
  }

  private void unpackArguments() {
    Type[] parameters = code.getArgumentTypes();
    for (int i = 0; i < parameters.length; i++) {
      draft.visitVarInsn(Opcodes.ALOAD, locals.spare);
      code.push(i);
      code.arrayLoad(OBJECT);
      code.unbox(parameters[i]);
      code.storeArg(i);
    }
  }

  private void exitByThrowing() {
    LabelNode rethrow = new LabelNode();
    land(onThrow, Type.VOID_TYPE, "java/lang/Throwable");
    draft.visitVarInsn(Opcodes.ALOAD, locals.answer);
    jump(Opcodes.IFNULL, rethrow);
    draft.visitVarInsn(Opcodes.ASTORE, locals.spare);
    pushAnswer(FUNCTION);
    pushNull();
    draft.visitVarInsn(Opcodes.ALOAD, locals.spare);
    code.invokeInterface(FUNCTION, APPLY);
    code.pop();
    draft.visitVarInsn(Opcodes.ALOAD, locals.spare);
    land(rethrow, Type.VOID_TYPE, "java/lang/Throwable");
    code.throwException();
  }

  private void exitByReturning(LabelNode exit) {
    LabelNode unchanged = new LabelNode();
    land(exit, returned);
    draft.visitVarInsn(Opcodes.ALOAD, locals.answer);
    jump(Opcodes.IFNULL, unchanged);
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
      draft.visitVarInsn(returned.getOpcode(Opcodes.ILOAD), locals.spare);
    }
  }

  private void pushAnswer(Type as) {
    draft.visitVarInsn(Opcodes.ALOAD, locals.answer);
    code.checkCast(as);
  }

  private void pushNull() {
    draft.visitInsn(Opcodes.ACONST_NULL);
  }

  private void jump(int opcode, LabelNode target) {
    draft.instructions.add(new JumpInsnNode(opcode, target));
  }

  private void land(LabelNode target, Type inSpare, Object... stack) {
    draft.instructions.add(target);
    if (version >= Opcodes.V1_6) {
      Object[] frame = locals.frameWith(inSpare).toArray();
      draft.visitFrame(Opcodes.F_NEW, frame.length, frame, stack.length, stack);
    }
  }
}
