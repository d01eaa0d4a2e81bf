package dev.ratelimit.hook.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The local variables of a stack map frame, as ASM lists them. */
final class Locals {
  private Locals() {}

  static List<Object> onlyObjectAt(int slot) {
    return withObjectAt(slot, Collections.emptyList());
  }

  /** Pads the list up to that slot. A long or a double has one entry, but fills two slots. */
  static List<Object> withObjectAt(int slot, List<Object> below) {
    List<Object> locals = new ArrayList<>(below);
    int filled = 0;
    for (Object local : below) {
      filled += local.equals(Opcodes.LONG) || local.equals(Opcodes.DOUBLE) ? 2 : 1;
    }
    for (; filled < slot; filled++) {
      locals.add(Opcodes.TOP);
    }
    locals.add("java/lang/Object");
    return locals;
  }

  static Object entryFor(Type type) {
    switch (type.getSort()) {
      case Type.LONG:
        return Opcodes.LONG;
      case Type.FLOAT:
        return Opcodes.FLOAT;
      case Type.DOUBLE:
        return Opcodes.DOUBLE;
      case Type.OBJECT:
      case Type.ARRAY:
        return type.getInternalName();
      default:
        return Opcodes.INTEGER;
    }
  }
}
