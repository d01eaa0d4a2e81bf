package dev.ratelimit.kind.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.util.List;

/** Takes the input as the rest of a URL, and then as a password in each driver's own quoting. */
class JdbcUrlFuzzTest extends FuzzTarget {
  /** Not valid Unicode, so no input has it. */
  private static final String SECRET = "\uD800";

  @Override
  protected List<String> seeds() {
    return List.of(
        "h2:mem:shop;USER=sa;PASSWORD=a\\;b;MODE=MySQL",
        "postgresql://db/shop?user=ann&sslpassword=x&ssl=true",
        "mysql://ann:p@s/s@db:3306/shop",
        "mysql://address=(host=db)(user=ann)(password=x,y)/s",
        "oracle:thin:scott/\"ti@ger\"@//db:1521/shop",
        "sqlserver://db;user=ann;password={a;}}b};database=s",
        "teradata://db/USER=ann,PASSWORD='a,''b',TMODE=ANSI");
  }

  @Override
  protected void check(String text) {
    for (String separator : List.of("?", "&", ";")) {
      String url = "jdbc:" + text + separator + "password=" + SECRET;
      assertThat(JdbcUrl.withoutCredentials(url)).doesNotContain(SECRET);
    }
    String password = SECRET + text + SECRET;
    hides(
        "postgresql://db/s?password=%s&a=b", password.replace("&", "%26"), "postgresql://db/s?a=b");
    hides("sqlserver://db;password={%s};a=b", password.replace("}", "}}"), "sqlserver://db;a=b");
    hides("teradata://db/PASSWORD='%s',A=B", password.replace("'", "''"), "teradata://db/A=B");
    hides("h2:mem:s;PASSWORD=%s;A=B", password.replaceAll("[\\\\;]", "\\\\$0"), "h2:mem:s;A=B");
    hides("oracle:thin:ann/\"%s\"@db:1521:s", password.replace("\"", ""), "oracle:thin:@db:1521:s");
    hides("mysql://ann:%s@db/s", password.replaceAll("[?;]", ""), "mysql://db/s");
  }

  private static void hides(String form, String password, String clean) {
    assertThat(JdbcUrl.withoutCredentials("jdbc:" + form.replace("%s", password)))
        .isEqualTo("jdbc:" + clean);
  }
}
