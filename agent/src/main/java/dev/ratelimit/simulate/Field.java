package dev.ratelimit.simulate;

/** What a part of a log line holds. */
enum Field {
  PEER("h a {c}a {peer}a {remote}a {client}a $remote_addr $realip_remote_addr"),
  USER("u $remote_user"),
  REQUEST("r $request"),
  METHOD("m $request_method"),
  TARGET("U $request_uri $uri"),
  QUERY("q $args $query_string"),
  HOST("v V $host $server_name"),
  STATUS("s $status"),
  SECONDS("T {s}T $request_time"),
  MILLISECONDS("{ms}T"),
  MICROSECONDS("D {us}T"),
  TIME(""),
  HEADER(""),
  COOKIE(""),
  OTHER("");

  /** As Apache, Tomcat and Jetty write it after a percent sign, and as nginx does. */
  private final String spellings;

  Field(String spellings) {
    this.spellings = ' ' + spellings + ' ';
  }

  static Field spelt(String spelling) {
    for (Field field : values()) {
      if (field.spellings.contains(' ' + spelling + ' ')) {
        return field;
      }
    }
    return OTHER;
  }
}
