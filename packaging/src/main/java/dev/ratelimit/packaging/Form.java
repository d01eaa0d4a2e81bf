package dev.ratelimit.packaging;

import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** What lambdas must have in common to share a class. Each captured reference is an Object here. */
record Form(Type implemented, Method method, List<Type> captured) {
  static final Type OBJECT = Type.getType(Object.class);

  static Form of(InvokeDynamicInsnNode site) {
    return new Form(
        Type.getReturnType(site.desc),
        new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor()),
        Stream.of(Type.getArgumentTypes(site.desc))
            .map(type -> isPrimitive(type) ? type : OBJECT)
            .toList());
  }

  static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }
}
