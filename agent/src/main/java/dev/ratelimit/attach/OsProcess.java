package dev.ratelimit.attach;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;

/** A JVM as the operating system shows it. Nothing but {@link #load} disturbs it. */
interface OsProcess {
  long id();

  UserPrincipal owner() throws IOException;

  /** Returns the main class or jar, without arguments, which may be secret. */
  String application() throws IOException;

  /** Returns the directories that may be its agent's mailbox, as this command reaches them. */
  List<Path> possibleMailboxes() throws IOException;

  /** Returns how this command reaches what the JVM knows by that absolute path. */
  Path inside(Path path);

  /** Returns false if permissions are known to keep the JVM from what it knows by that path. */
  boolean mayRead(Path path) throws IOException;

  /** Returns whether the JVM is known to have this command's value for that variable, or none. */
  boolean sharesVariable(String name);

  /** Has the JVM run a jar's agent, and returns what the JVM answered. */
  String load(Path jar) throws IOException;
}
