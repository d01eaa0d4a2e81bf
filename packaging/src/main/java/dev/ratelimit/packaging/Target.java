package dev.ratelimit.packaging;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** The method or constructor that a lambda calls. A receiver counts as its first parameter. */
record Target(Handle handle) {
  Type[] parameters() {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(handle.getDesc())));
    if (handle.getTag() != Opcodes.H_INVOKESTATIC && !constructs()) {
      types.add(0, owner());
    }
    return types.toArray(new Type[0]);
  }

  Type result() {
    return constructs() ? owner() : Type.getReturnType(handle.getDesc());
  }

  void call(GeneratorAdapter code, Runnable pushArguments) {
    if (constructs()) {
      code.newInstance(owner());
      code.dup();
    }
    pushArguments.run();
    int opcode =
        switch (handle.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKESPECIAL;
        };
    code.visitMethodInsn(
        opcode, handle.getOwner(), handle.getName(), handle.getDesc(), handle.isInterface());
  }

  private boolean constructs() {
    return handle.getTag() == Opcodes.H_NEWINVOKESPECIAL;
  }

  private Type owner() {
    return Type.getObjectType(handle.getOwner());
  }
}
