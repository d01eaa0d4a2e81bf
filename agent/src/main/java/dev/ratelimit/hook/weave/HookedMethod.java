package dev.ratelimit.hook.weave;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.InstrumentedType;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;

/**
 * Describes a method to Byte Buddy from its descriptor alone. Advice needs only the names of the
 * types in it, and their class files may be missing, or slow to find.
 */
final class HookedMethod extends MethodDescription.Latent {
  private static final TypePool NAMES_ONLY = new NamesOnly();

  final int site;

  HookedMethod(TypeDescription owner, int access, String name, String descriptor, int site) {
    super(owner, token(access, name, descriptor));
    this.site = site;
  }

  static TypeDescription named(String binaryName) {
    return NAMES_ONLY.describe(binaryName).resolve();
  }

  private static MethodDescription.Token token(int access, String name, String descriptor) {
    List<TypeDescription.Generic> parameters = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      parameters.add(describe(type));
    }
    return new MethodDescription.Token(
        name, access, describe(Type.getReturnType(descriptor)), parameters);
  }

  private static TypeDescription.Generic describe(Type type) {
    String name =
        type.getSort() == Type.ARRAY ? type.getDescriptor().replace('/', '.') : type.getClassName();
    return named(name).asGenericType();
  }

  /** The base class resolves primitives and arrays. */
  private static final class NamesOnly extends TypePool.AbstractBase {
    NamesOnly() {
      super(CacheProvider.NoOp.INSTANCE);
    }

    @Override
    protected Resolution doDescribe(String name) {
      TypeDescription object = TypeDescription.ForLoadedType.of(Object.class);
      return new Resolution.Simple(
          name.equals(object.getName())
              ? object
              : InstrumentedType.Default.of(name, object.asGenericType(), Opcodes.ACC_PUBLIC));
    }
  }
}
