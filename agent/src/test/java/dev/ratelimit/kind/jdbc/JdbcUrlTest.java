package dev.ratelimit.kind.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          h2:mem:shop                                          => h2:mem:shop
          h2:mem:shop;USER=sa;PASSWORD=a\\;b;MODE=MySQL        => h2:mem:shop;MODE=MySQL
          postgresql://db/shop?user=ann&password=a;b@c         => postgresql://db/shop
          postgresql://db/shop?user=ann&sslpassword=x&ssl=true => postgresql://db/shop?ssl=true
          postgresql://db/shop?password=x\\&ssl=true           => postgresql://db/shop?ssl=true
          mariadb://db/shop?a=b@c&password2=x&d=e              => mariadb://db/shop?a=b@c&d=e
          mysql://ann:p@s/s@db:3306/shop                       => mysql://db:3306/shop
          mysql://ann:Zm9v/aKey==@db:3306/shop                 => mysql://db:3306/shop
          oracle:thin:scott/"a;pwd=b"@db:1521:shop             => oracle:thin:@db:1521:shop
          db2://db:50000/shop:password=a@b;trace=1;            => db2://db:50000/shop:trace=1;
          mysql://(user=ann,host=db,password=x)/shop           => mysql://(host=db)/shop
          mysql://address=(host=db)(user=ann)(password=x,y)/s  => mysql://address=(host=db)/s
          oracle:thin:scott/"ti@ger"@//db:1521/shop            => oracle:thin:@//db:1521/shop
          oracle:oci:scott/tiger@(ADDRESS=(HOST=db))           => oracle:oci:@(ADDRESS=(HOST=db))
          p6spy:oracle:thin:scott/tiger@db:1521:shop           => p6spy:oracle:thin:@db:1521:shop
          sqlserver://db;user=ann;password={a;}}b};database=s  => sqlserver://db;database=s
          sqlserver://db; accessToken = x;encrypt=true         => sqlserver://db;encrypt=true
          db2://db:50000/shop:user=ann;password=x;trace=1;     => db2://db:50000/shop:trace=1;
          teradata://db/USER=ann,PASSWORD='a,''b',TMODE=ANSI   => teradata://db/TMODE=ANSI
          redshift://db/s;UID=ann;PWD=x;SecretAccessKey=y      => redshift://db/s
          sqlite:/home/user/shop.db?key=x                      => sqlite:/home/user/shop.db
          """)
  void losesItsCredentials(String raw, String clean) {
    assertThat(JdbcUrl.withoutCredentials("jdbc:" + raw)).isEqualTo("jdbc:" + clean);
  }

  @Test
  void getsThroughAPieceThatIsRepeatedWithoutEnd() {
    String drivers = "jdbc:" + "oracle:thin:".repeat(100_000);

    assertThat(JdbcUrl.withoutCredentials(drivers)).isEqualTo(drivers);
    assertThat(
            JdbcUrl.withoutCredentials("jdbc:mysql://" + "(user=a)".repeat(100_000) + "(host=db)"))
        .isEqualTo("jdbc:mysql://(host=db)");
  }
}
