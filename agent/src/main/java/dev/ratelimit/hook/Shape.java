package dev.ratelimit.hook;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a class file declares, read without loading the class. */
public final class Shape {
  /** The newest class file version that the bundled ASM accepts. */
  private static final int NEWEST_VERSION = Opcodes.V28;

  private final String name;
  private final boolean isInterface;
  private final List<String> parents = new ArrayList<>();
  private final List<Member> methods = new ArrayList<>();

  /** Kept until the code of its bridge methods has been read, which few classes ever need. */
  private @Nullable ClassReader unreadBridges;

  /** Reads a class file. */
  public Shape(byte[] classFile) {
    ClassReader reader = reader(classFile);
    name = reader.getClassName().replace('/', '.');
    isInterface = (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0;
    if (reader.getSuperName() != null) {
      parents.add(reader.getSuperName().replace('/', '.'));
    }
    for (String parent : reader.getInterfaces()) {
      parents.add(parent.replace('/', '.'));
    }
    reader.accept(new MemberReader(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    for (Member method : methods) {
      if (method.isBridge()) {
        unreadBridges = reader;
      }
    }
  }

  /** Describes a class whose file cannot be found. */
  Shape(String name) {
    this.name = name;
    this.isInterface = false;
  }

  /** Returns a reader, also for the files of a later Java, whose format rarely differs. */
  public static ClassReader reader(byte[] classFile) {
    if ((classFile[7] & 0xff) <= NEWEST_VERSION) {
      return new ClassReader(classFile);
    }
    byte[] disguised = classFile.clone();
    disguised[7] = (byte) NEWEST_VERSION;
    ClassReader reader = new ClassReader(disguised);
    disguised[7] = classFile[7];
    return reader;
  }

  public String name() {
    return name;
  }

  public boolean isInterface() {
    return isInterface;
  }

  /** Returns whether the class is known by its name alone. */
  public boolean isMissing() {
    return parents.isEmpty() && methods.isEmpty();
  }

  public List<Member> methods() {
    return methods;
  }

  /** Returns the methods, with {@link Member#bridgedParameters} filled in. */
  public synchronized List<Member> methodsWithBridges() {
    if (unreadBridges != null) {
      unreadBridges.accept(new BridgeReader(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      unreadBridges = null;
    }
    return methods;
  }

  List<String> parents() {
    return parents;
  }

  private final class MemberReader extends ClassVisitor {
    MemberReader() {
      super(Opcodes.ASM9);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      Member member = new Member(access, name, descriptor, exceptions);
      methods.add(member);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
          List<String> annotations = new ArrayList<>(member.annotations);
          annotations.add(Type.getType(type).getClassName());
          member.annotations = annotations;
          return null;
        }
      };
    }
  }

  private final class BridgeReader extends ClassVisitor {
    private int index;

    BridgeReader() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      Member member = methods.get(index++);
      if (!member.isBridge()) {
        return null;
      }
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String called, String calledDescriptor, boolean onInterface) {
          if (called.equals(name)) {
            member.bridgedDescriptor = calledDescriptor;
          }
        }
      };
    }
  }
}
