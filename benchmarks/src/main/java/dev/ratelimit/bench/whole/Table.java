package dev.ratelimit.bench.whole;

/** Prints a table in Markdown, whose first column is text and whose others are numbers. */
final class Table {
  private Table() {}

  static void head(String... titles) {
    System.out.println();
    row(titles);
    System.out.println("|---|" + "--:|".repeat(titles.length - 1));
  }

  static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
