package dev.ratelimit.simulate;

import com.google.gson.GsonBuilder;
import dev.ratelimit.log.Printable;
import dev.ratelimit.report.page.Page;
import java.util.ArrayList;
import java.util.List;

/** The answer of a simulation. Its fields are those of {@code --json}. */
public final class Report {
  String file = "";
  String traffic = "";
  long requests;
  long skipped;
  long late;

  /** The first few of the lines that were skipped or late. */
  final List<String> leftOut = new ArrayList<>();

  final List<String> notes = new ArrayList<>();
  final List<RuleReport> rules = new ArrayList<>();

  Report() {}

  public String json() {
    return new GsonBuilder().serializeNulls().create().toJson(this);
  }

  public List<String> text() {
    return new ReportText(this).lines();
  }

  /** Returns a page that needs no other file. Gson escapes all that HTML could take for markup. */
  public String html() {
    Page page = new Page("simulation");
    // A browser complains of this directive anywhere but in a header.
    String policy = page.contentSecurityPolicy().replace(" frame-ancestors 'none';", "");
    return page.html().replace("{policy}", policy).replace("{report}", Printable.ascii(json()));
  }
}
