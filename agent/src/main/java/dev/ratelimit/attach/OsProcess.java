package dev.ratelimit.attach;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;

/** What the operating system tells of another process. Asking never disturbs it. */
interface OsProcess {
  /** Returns the process id, as it is inside the process's container. */
  long innerId() throws IOException;

  UserPrincipal owner() throws IOException;

  boolean isJvm() throws IOException;

  /** Returns the program and its arguments, or nothing if the system does not tell. */
  List<String> commandLine() throws IOException;

  /** Returns the directories that may be its agent's mailbox, as this command reaches them. */
  List<Path> possibleMailboxes() throws IOException;
}
