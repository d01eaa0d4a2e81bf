package dev.ratelimit.packaging;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives lambdas class files, one for all of a class that have the same form. A JVM that has just
 * started takes several times as long to make such a class as to load it, and the agent needs some
 * 300 lambdas before {@code main}.
 */
final class Lambdas {
  private Lambdas() {}

  /** Returns the class and those of its lambdas, by their internal names. */
  static Map<String, byte[]> expand(byte[] classFile) {
    ClassNode host = new ClassNode();
    new ClassReader(classFile).accept(host, 0);
    Map<Form, LambdaClass> byForm = new LinkedHashMap<>();
    for (MethodNode method : List.copyOf(host.methods)) {
      for (AbstractInsnNode step : method.instructions.toArray()) {
        // Serializable lambdas and the like have another factory, and are left to the JVM.
        if (step instanceof InvokeDynamicInsnNode site
            && site.bsm.getName().equals("metafactory")) {
          String name = host.name + "$$Lambda$" + byForm.size();
          LambdaClass lambdas =
              byForm.computeIfAbsent(Form.of(site), form -> new LambdaClass(name, form));
          method.instructions.set(
              site, lambdas.add(site, reachable(host, (Handle) site.bsmArgs[1])));
        }
      }
    }
    Map<String, byte[]> classes = new LinkedHashMap<>();
    byForm.values().forEach(lambdas -> classes.put(lambdas.name, lambdas.write(host.version)));
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    host.accept(writer);
    classes.put(host.name, writer.toByteArray());
    return classes;
  }

  /** On Java 8, another class can call a private method only through an accessor. */
  private static Target reachable(ClassNode host, Handle handle) {
    Target target = new Target(handle);
    if (host.methods.stream().noneMatch(method -> isPrivate(host, method, handle))) {
      return target;
    }
    Method accessor =
        new Method("lambda$access$" + host.methods.size(), target.result(), target.parameters());
    int access = ACC_STATIC | ACC_SYNTHETIC | (handle.isInterface() ? ACC_PUBLIC : 0);
    GeneratorAdapter code = new GeneratorAdapter(access, accessor, null, null, host);
    target.call(code, code::loadArgs);
    code.returnValue();
    code.endMethod();
    return new Target(
        new Handle(
            Opcodes.H_INVOKESTATIC,
            host.name,
            accessor.getName(),
            accessor.getDescriptor(),
            handle.isInterface()));
  }

  private static boolean isPrivate(ClassNode host, MethodNode method, Handle handle) {
    return host.name.equals(handle.getOwner())
        && method.name.equals(handle.getName())
        && method.desc.equals(handle.getDesc())
        && (method.access & ACC_PRIVATE) != 0;
  }
}
