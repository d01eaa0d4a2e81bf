package dev.ratelimit.attach;

import dev.ratelimit.channel.Mailbox;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Searches directories for what JVMs leave there. */
final class Directories {
  private static final String TMPDIR_OPTION = "-Djava.io.tmpdir=";

  private Directories() {}

  static List<Path> list(Path directory, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, glob)) {
      entries.forEach(found::add);
    }
    return found;
  }

  static List<Path> listIfReadable(Path directory, String glob) throws IOException {
    boolean readable = Files.isDirectory(directory) && Files.isReadable(directory);
    return readable ? list(directory, glob) : Collections.emptyList();
  }

  /** Returns what is named like a mailbox of that JVM in its temporary directory or ours. */
  static List<Path> mailboxes(long pid, List<String> commandLine) throws IOException {
    Set<Path> parents = Mailbox.temporaryDirectories();
    for (String argument : commandLine) {
      if (argument.startsWith(TMPDIR_OPTION)) {
        parents.add(Paths.get(argument.substring(TMPDIR_OPTION.length())));
      }
    }
    List<Path> found = new ArrayList<>();
    for (Path parent : parents) {
      found.addAll(listIfReadable(parent, Mailbox.PREFIX + pid + "-*"));
    }
    return found;
  }
}
