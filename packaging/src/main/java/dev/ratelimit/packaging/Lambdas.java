package dev.ratelimit.packaging;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
 * Gives each lambda a class file. A JVM that has just started takes several times as long to make
 * such a class as to load it, and the agent needs some 200 of them before {@code main}.
 */
public final class Lambdas {
  private static final String SUFFIX = ".classdata";

  private Lambdas() {}

  /** Rewrites the class files below the folder that is its argument. */
  public static void main(String[] arguments) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Path.of(arguments[0]))) {
      files = all.filter(file -> file.toString().endsWith(SUFFIX)).toList();
    }
    for (Path file : files) {
      for (Map.Entry<String, byte[]> made : expand(Files.readAllBytes(file)).entrySet()) {
        String name = made.getKey().substring(made.getKey().lastIndexOf('/') + 1);
        Files.write(file.resolveSibling(name + SUFFIX), made.getValue());
      }
    }
  }

  /** Returns the class and those of its lambdas, by their internal names. */
  static Map<String, byte[]> expand(byte[] classFile) {
    ClassNode host = new ClassNode();
    new ClassReader(classFile).accept(host, 0);
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (MethodNode method : List.copyOf(host.methods)) {
      for (AbstractInsnNode step : method.instructions.toArray()) {
        // Serializable lambdas and the like have another factory, and are left to the JVM.
        if (step instanceof InvokeDynamicInsnNode site
            && site.bsm.getName().equals("metafactory")) {
          int number = classes.size();
          Target target = reachable(host, (Handle) site.bsmArgs[1], number);
          LambdaClass lambda = new LambdaClass(host.name + "$$Lambda$" + number, site, target);
          classes.put(lambda.name, lambda.write(host.version));
          method.instructions.set(site, lambda.creation());
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    host.accept(writer);
    classes.put(host.name, writer.toByteArray());
    return classes;
  }

  /** On Java 8, another class can call a private method only through an accessor. */
  private static Target reachable(ClassNode host, Handle handle, int number) {
    Target target = new Target(handle);
    if (host.methods.stream().noneMatch(method -> isPrivate(host, method, handle))) {
      return target;
    }
    Method accessor = new Method("lambda$access$" + number, target.result(), target.parameters());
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
