package dev.ratelimit.hook;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final List<String> methodNames = new ArrayList<>();
  private final List<Member> methods = new ArrayList<>();

  /** Kept until the methods have been read. Their names rule out most classes before that. */
  private @Nullable ClassReader unreadMethods;

  /** Kept until the code of its bridge methods has been read, which few classes ever need. */
  private @Nullable ClassReader unreadBridges;

  /** Reads a class file. */
  public Shape(byte[] classFile) {
    ClassReader reader = reader(classFile);
    name = reader.getClassName().replace('/', '.');
    isInterface = (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0;
    String superclass = reader.getSuperName();
    if (superclass != null) {
      parents.add(superclass.replace('/', '.'));
    }
    String[] interfaces = reader.getInterfaces();
    for (String parent : interfaces) {
      parents.add(parent.replace('/', '.'));
    }
    int fields = reader.header + 8 + 2 * interfaces.length;
    readNames(reader, readNames(reader, fields, null), methodNames);
    unreadMethods = reader;
  }

  /** Describes a class whose file cannot be found. */
  Shape(String name) {
    this.name = name;
    this.isInterface = false;
  }

  /** Walks the table of fields or of methods (JVMS 4.5, 4.6), and returns where it ends. */
  private static int readNames(ClassReader reader, int table, @Nullable List<String> names) {
    char[] buffer = new char[names == null ? 0 : reader.getMaxStringLength()];
    int at = table + 2;
    for (int members = reader.readUnsignedShort(table); members > 0; members--) {
      if (names != null) {
        names.add(reader.readUTF8(at + 2, buffer));
      }
      int attributes = reader.readUnsignedShort(at + 6);
      for (at += 8; attributes > 0; attributes--) {
        at += 6 + reader.readInt(at + 2);
      }
    }
    return at;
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
    return parents.isEmpty() && methodNames.isEmpty();
  }

  /** Returns the names of the methods, which is much quicker than {@link #methods}. */
  public List<String> methodNames() {
    return methodNames;
  }

  public boolean declaresAny(Set<String> names) {
    return !Collections.disjoint(names, methodNames);
  }

  public synchronized List<Member> methods() {
    ClassReader reader = unreadMethods;
    if (reader != null) {
      methods.clear(); // An earlier reading may have run out of stack.
      reader.accept(new MemberReader(reader), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
      unreadMethods = null;
    }
    return methods;
  }

  /** Returns the methods, with {@link Member#bridgedParameters} filled in. */
  public synchronized List<Member> methodsWithBridges() {
    List<Member> all = methods();
    if (unreadBridges != null) {
      unreadBridges.accept(new BridgeReader(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      unreadBridges = null;
    }
    return all;
  }

  /** Gives each method the annotations that it has in another version of this class. */
  public void addAnnotationsOf(Shape other) {
    Map<String, List<String>> known = new HashMap<>();
    other.methods().forEach(each -> known.put(each.name() + each.descriptor(), each.annotations()));
    for (Member method : methods()) {
      known
          .getOrDefault(method.name() + method.descriptor(), Collections.emptyList())
          .forEach(method::annotate);
    }
  }

  List<String> parents() {
    return parents;
  }

  private final class MemberReader extends ClassVisitor {
    private final ClassReader reader;

    MemberReader(ClassReader reader) {
      super(Opcodes.ASM9);
      this.reader = reader;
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
      if (member.isBridge()) {
        unreadBridges = reader;
      }
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
          member.annotate(Type.getType(type).getClassName());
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
