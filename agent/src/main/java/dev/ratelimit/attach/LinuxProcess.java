package dev.ratelimit.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.channel.Mailbox;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A process as {@code /proc} shows it. Inside a container, even root is often denied the memory
 * map, files and environment of another user's process, so each of those has a second source.
 */
final class LinuxProcess implements OsProcess {
  static final Path PROC = Paths.get("/proc");

  private static final int QUIT_BIT = 1 << 2;
  private static final int LARGEST_OPTIONS_FILE = 10 << 20;

  private final Path directory;
  private final Map<String, List<String>> status = new HashMap<>();

  /** Reads the process's status, or throws {@link NoSuchFileException} if there is none. */
  LinuxProcess(String id) throws IOException {
    this.directory = PROC.resolve(id);
    for (String line : split(directory.resolve("status"), "\n")) {
      List<String> words = Arrays.asList(line.split(":?\\s+"));
      status.put(words.get(0), words.subList(1, words.size()));
    }
  }

  static boolean isAvailable() {
    return Files.exists(PROC.resolve("self/maps"));
  }

  static LinuxProcess self() throws IOException {
    return new LinuxProcess("self");
  }

  /** Returns the id of the process, which differs from the one asked for if that is a thread's. */
  @Override
  public long id() {
    return Long.parseLong(field("Tgid").get(0));
  }

  /** Returns the process id, as it is inside the process's container. */
  long innerId() {
    List<String> ids = status.getOrDefault("NSpid", field("Tgid"));
    return Long.parseLong(ids.get(ids.size() - 1));
  }

  long userId() {
    return Long.parseLong(field("Uid").get(1));
  }

  long groupId() {
    return Long.parseLong(field("Gid").get(1));
  }

  @Override
  public UserPrincipal owner() throws IOException {
    return Files.getOwner(directory);
  }

  boolean hasEnded() {
    return field("State").contains("Z");
  }

  boolean isStopped() {
    return field("State").get(0).equalsIgnoreCase("T");
  }

  boolean catchesQuit() {
    String mask = field("SigCgt").get(0);
    return (Character.digit(mask.charAt(mask.length() - 1), 16) & QUIT_BIT) != 0;
  }

  boolean isJvm() throws IOException {
    return library("libjvm.so") != null
        || (field("Name").contains("java") && Files.exists(perfDataFile()))
        || hasThread("VM Thread");
  }

  /** Returns the path of a library that the process is seen to run, by the start of its name. */
  @Nullable Path library(String name) throws IOException {
    try {
      for (String line : split(directory.resolve("maps"), "\n")) {
        if (line.contains("/" + name) && line.contains(" r-xp ")) {
          return Paths.get(line.substring(line.indexOf('/')));
        }
      }
      return null;
    } catch (AccessDeniedException | InvalidPathException unknown) {
      return null;
    }
  }

  @Override
  public String application() throws IOException {
    List<String> words = commandLine();
    int main = JvmOptions.applicationIn(words);
    return main < words.size() ? words.get(main) : program();
  }

  String program() {
    return String.join(" ", field("Name"));
  }

  PerfData perfData() throws IOException {
    return new PerfData(perfDataFile());
  }

  /** Returns the options from every place where a JVM takes them, in its order. */
  JvmOptions options() throws IOException {
    List<String> words = commandLine();
    List<String> given = new ArrayList<>(wordsOf("JAVA_TOOL_OPTIONS"));
    given.addAll(wordsOf("JDK_JAVA_OPTIONS"));
    given.addAll(words.subList(0, JvmOptions.applicationIn(words)));
    given.addAll(wordsOf("_JAVA_OPTIONS"));
    List<String> options = new ArrayList<>();
    for (String option : given) {
      String file = option.replaceFirst("^(@|-XX:(VMOptionsFile|Flags)=)", "");
      options.addAll(file.equals(option) ? Collections.singleton(option) : optionsIn(file));
    }
    options.addAll(perfData().options());
    return new JvmOptions(options);
  }

  @Override
  public boolean sharesVariable(String name) {
    try {
      return Objects.equals(variable(name), System.getenv(name));
    } catch (IOException unknown) {
      return false;
    }
  }

  @Override
  public List<Path> possibleMailboxes() throws IOException {
    try {
      return openMailboxes();
    } catch (AccessDeniedException e) {
      return Directories.mailboxes(innerId(), commandLine());
    }
  }

  @Override
  public Path inside(Path path) {
    Path root = directory.resolve("root");
    return Files.isDirectory(root) ? Paths.get(root.toString(), path.toString()) : path;
  }

  @Override
  public boolean mayRead(Path path) throws IOException {
    if (userId() == self().userId() || userId() == 0) {
      return Files.isReadable(inside(path));
    }
    boolean may = permits(path, 4);
    for (Path above = path.getParent(); above != null; above = above.getParent()) {
      may &= permits(above, 1);
    }
    return may;
  }

  @Override
  public String load(Path jar) throws IOException {
    return new LinuxAttach(this).load(jar);
  }

  private boolean permits(Path path, int bit) throws IOException {
    Map<String, Object> file = Files.readAttributes(inside(path), "unix:uid,gid,mode");
    String group = String.valueOf(file.get("gid"));
    boolean owns = field("Uid").contains(String.valueOf(file.get("uid")));
    boolean belongs = field("Gid").contains(group) || field("Groups").contains(group);
    int mode = (Integer) file.getOrDefault("mode", 0);
    return ((mode >> (owns ? 6 : belongs ? 3 : 0)) & bit) != 0;
  }

  private List<Path> openMailboxes() throws IOException {
    List<Path> found = new ArrayList<>();
    String prefix = "/" + Mailbox.PREFIX + innerId() + "-";
    for (Path descriptor : Directories.list(directory.resolve("fd"), "*")) {
      try {
        Path file = Files.readSymbolicLink(descriptor);
        if (file.endsWith(Mailbox.LOCK) && file.toString().contains(prefix)) {
          // Under chroot alone, the link is spelled as we see it.
          found.add((Files.exists(inside(file)) ? inside(file) : file).getParent());
        }
      } catch (NoSuchFileException closedMeanwhile) {
        // The lock stays open.
      }
    }
    return found;
  }

  private Path perfDataFile() throws IOException {
    return inside(Paths.get("/tmp", "hsperfdata_" + owner().getName(), "" + innerId()));
  }

  private boolean hasThread(String name) throws IOException {
    for (Path task : Directories.list(directory.resolve("task"), "*")) {
      try {
        if (split(task.resolve("comm"), "\n").contains(name)) {
          return true;
        }
      } catch (IOException endedMeanwhile) {
        // The JVM's own threads do not end.
      }
    }
    return false;
  }

  private List<String> commandLine() throws IOException {
    return split(directory.resolve("cmdline"), "\0");
  }

  private @Nullable String variable(String name) throws IOException {
    return split(directory.resolve("environ"), "\0").stream()
        .filter(entry -> entry.startsWith(name + "="))
        .map(entry -> entry.substring(name.length() + 1))
        .findFirst()
        .orElse(null);
  }

  private List<String> wordsOf(String variable) {
    try {
      return Arrays.asList(Objects.toString(variable(variable), "").split("[\\s\"']+"));
    } catch (IOException unknown) {
      return Collections.emptyList();
    }
  }

  private List<String> optionsIn(String name) {
    try {
      Path file =
          name.startsWith("/") ? inside(Paths.get(name)) : directory.resolve("cwd").resolve(name);
      boolean usable = Files.isRegularFile(file) && Files.size(file) <= LARGEST_OPTIONS_FILE;
      return usable ? split(file, "#.*|[\\s\"']+") : Collections.emptyList();
    } catch (IOException | InvalidPathException unknown) {
      return Collections.emptyList();
    }
  }

  private List<String> field(String name) {
    return status.getOrDefault(name, Collections.emptyList());
  }

  private static List<String> split(Path file, String separator) throws IOException {
    return Arrays.asList(new String(Files.readAllBytes(file), UTF_8).split(separator));
  }
}
