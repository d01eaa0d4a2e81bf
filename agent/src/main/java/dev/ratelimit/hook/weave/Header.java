package dev.ratelimit.hook.weave;

import org.objectweb.asm.Opcodes;

/** What advice has to know about a method before its code. */
final class Header {
  final String owner;

  /** The major version of its class file. */
  final int version;

  final int access;
  final String name;
  final String descriptor;

  Header(String owner, int version, int access, String name, String descriptor) {
    this.owner = owner;
    this.version = version;
    this.access = access;
    this.name = name;
    this.descriptor = descriptor;
  }

  boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }
}
