package dev.ratelimit.kind.jdbc;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thing that a statement does, to one table or to none that it names. */
final class Operation implements Comparable<Operation> {
  final Verb verb;

  /** In lower case and without quotes, with as much of a schema as the statement gave. */
  final @Nullable String qualifiedTable;

  /** The same without any schema. */
  final @Nullable String table;

  Operation(Verb verb, @Nullable String qualifiedTable) {
    this.verb = verb;
    this.qualifiedTable = qualifiedTable;
    this.table = qualifiedTable == null ? null : withoutSchema(qualifiedTable);
  }

  static String withoutSchema(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** With an order, a hash set stays fast even if all the names in a statement have one hash. */
  @Override
  public int compareTo(Operation other) {
    if (verb != other.verb) {
      return verb.compareTo(other.verb);
    }
    return qualifiedTable == null || other.qualifiedTable == null
        ? Boolean.compare(qualifiedTable != null, other.qualifiedTable != null)
        : qualifiedTable.compareTo(other.qualifiedTable);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operation
        && verb == ((Operation) other).verb
        && Objects.equals(qualifiedTable, ((Operation) other).qualifiedTable);
  }

  @Override
  public int hashCode() {
    return Objects.hash(verb, qualifiedTable);
  }

  @Override
  public String toString() {
    return qualifiedTable == null ? verb.word : verb.word + " " + qualifiedTable;
  }
}
