package dev.ratelimit.rule;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import dev.ratelimit.io.Streams;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The text of one rules file and of those it includes. Each is read from the disk only once. */
final class Source {
  private final Path path;
  private final String text;
  private final @Nullable Source includer;
  private final Budget budget;
  private final Problems problems;
  private final Consumer<Path> beforeReading;
  private final Map<File, Source> includes = new LinkedHashMap<>();

  private Source(
      Path path,
      Place asked,
      @Nullable Source includer,
      Budget budget,
      Problems problems,
      Consumer<Path> beforeReading)
      throws IOException, InvalidRulesException {
    beforeReading.accept(path);
    this.beforeReading = beforeReading;
    byte[] bytes = bytesOf(path);
    budget.spendFile(bytes.length, asked);
    this.path = path;
    this.text = Lookalikes.withoutStrays(decoded(bytes));
    this.includer = includer;
    this.budget = budget;
    this.problems = problems;
  }

  /** Reads a file with its includes, and fills in their outline. */
  static Source read(Path path, Outline top, Problems problems, Consumer<Path> beforeReading)
      throws InvalidRulesException {
    Place file = new Place(path.toString(), 0);
    try {
      return new Source(
              path, file, null, new Budget("the input", problems), problems, beforeReading)
          .scan(top);
    } catch (IOException e) {
      throw problems.fatal(file, "cannot read the rules file: " + reason(e));
    }
  }

  String name() {
    return path.toString();
  }

  String text() {
    return text;
  }

  /**
   * Reads a file that this one includes in a block.
   *
   * @param from the word before the name, as in {@code include url("...")}
   */
  void include(String from, String name, Outline block, Place place) throws InvalidRulesException {
    if (!from.equals("file") || name.contains("://")) {
      problems.add(place, "only files can be included, not a URL or a class path resource");
      return;
    }
    try {
      Path file = path.resolveSibling(name);
      Path withSuffix = path.resolveSibling(name + ".conf");
      Path found = !Files.isRegularFile(file) && Files.exists(withSuffix) ? withSuffix : file;
      Source included = new Source(found, place, this, budget, problems, beforeReading);
      if (isWithin(found)) {
        throw problems.fatal(place, found + " includes itself, directly or through other files");
      }
      includes.put(new File(name), included.scan(block));
    } catch (IOException | InvalidPathException e) {
      problems.add(place, "cannot include \"" + name + "\": " + reason(e));
    }
  }

  /** Returns the file's values, with its includes merged in and nothing substituted yet. */
  ConfigObject parse() {
    ConfigParseOptions options =
        ConfigParseOptions.defaults().setOriginDescription(name()).setIncluder(new Includes());
    return ConfigFactory.parseString(text, options).root();
  }

  private Source scan(Outline block) throws InvalidRulesException {
    if (text.indexOf('\0') >= 0) {
      throw problems.fatal(new Place(name(), 1), "this is not UTF-8 text; save the file as UTF-8");
    }
    new OutlineScanner(this, block, budget, problems).scan();
    return this;
  }

  private boolean isWithin(Path file) throws IOException {
    return Files.isSameFile(path, file) || (includer != null && includer.isWithin(file));
  }

  /** Stops just past the limit, as the size of a pipe or a device is not known beforehand. */
  private static byte[] bytesOf(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("it is a directory");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Streams.readNBytes(in, Budget.MOST_BYTES + 1);
    }
  }

  /** Windows PowerShell writes UTF-16, whose byte-order mark begins as no UTF-8 text does. */
  private static String decoded(byte[] bytes) {
    boolean isUtf16 = bytes.length > 0 && (bytes[0] & 0xFF) >= 0xFE;
    return new String(bytes, isUtf16 ? UTF_16 : UTF_8).replace("\r\n", "\n").replace('\r', '\n');
  }

  private static String reason(Exception e) {
    if (e instanceof NoSuchFileException) {
      return "there is no such file";
    }
    return e instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(e.getMessage());
  }

  /** Gives the parser what was read before. An include that failed has been reported by then. */
  private final class Includes
      implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
    @Override
    public ConfigIncluder withFallback(ConfigIncluder ignored) {
      return this;
    }

    @Override
    public ConfigObject include(ConfigIncludeContext context, String name) {
      return includeFile(context, new File(name));
    }

    @Override
    public ConfigObject includeFile(ConfigIncludeContext context, File file) {
      Source included = includes.get(file);
      return included == null ? unread(file) : included.parse();
    }

    @Override
    public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
      return unread(url);
    }

    @Override
    public ConfigObject includeResources(ConfigIncludeContext context, String name) {
      return unread(name);
    }

    private ConfigObject unread(Object what) {
      if (problems.count() == 0) {
        problems.add(new Place(name(), 1), "cannot include \"" + what + "\"");
      }
      return ConfigFactory.empty().root();
    }
  }
}
