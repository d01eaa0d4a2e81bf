package dev.ratelimit.report.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.ratelimit.report.Snapshot;
import dev.ratelimit.report.metrics.Prometheus;
import dev.ratelimit.report.page.Page;
import dev.ratelimit.rule.Admin;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What the admin port serves, and to whom. */
final class Routes {
  /** With any port, as a tunnel has its own. Another name may be a web page's, pointed at us. */
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[[0:]+:1])(:\\d+)?");

  private final Admin admin;
  private final Supplier<Snapshot> snapshots;

  Routes(Admin admin, Supplier<Snapshot> snapshots) {
    this.admin = admin;
    this.snapshots = snapshots;
  }

  Response answer(Request request) {
    // The address that we listen on decides, not the peer's: a local proxy may speak for anybody.
    boolean onLoopback = admin.address().getAddress().isLoopbackAddress();
    String token = admin.token();
    if (request.method.isEmpty()) {
      return Response.text("400 Bad Request", "This port speaks HTTP/1.1.");
    }
    if (onLoopback && !request.headers("Host").stream().allMatch(Routes::isLoopback)) {
      return Response.text("403 Forbidden", "Ask for localhost or 127.0.0.1, by that name.");
    }
    if (!request.method.equals("GET") && !request.method.equals("HEAD")) {
      return Response.text("405 Method Not Allowed", "Read only.").with("Allow", "GET, HEAD");
    }
    if (request.path.equals("/metrics")) {
      return Response.ok(Prometheus.CONTENT_TYPE, Prometheus.textOf(snapshots.get()));
    }
    if (token == null && !onLoopback) {
      return Response.text("403 Forbidden", "Off loopback, all but /metrics needs admin.token.");
    }
    if (token != null && !brings(request, token)) {
      return Response.text("401 Unauthorized", "Give admin.token as bearer token or password.")
          .with("WWW-Authenticate", "Basic realm=\"ratelimit\"");
    }
    return dashboard(request.path);
  }

  private Response dashboard(String path) {
    switch (path) {
      case "/":
        Page page = new Page("dashboard");
        return Response.ok("text/html; charset=utf-8", page.html().getBytes(UTF_8))
            .with("Content-Security-Policy", page.contentSecurityPolicy());
      case "/status.json":
        return Response.ok("application/json", new Gson().toJson(snapshots.get()).getBytes(UTF_8));
      default:
        return Response.text("404 Not Found", "The dashboard is at /, and metrics at /metrics.");
    }
  }

  private static boolean isLoopback(String host) {
    return LOOPBACK_HOST.matcher(host).matches();
  }

  private static boolean brings(Request request, String token) {
    return request.headers("Authorization").stream()
        .map(header -> secretIn(header).getBytes(ISO_8859_1))
        .anyMatch(offered -> MessageDigest.isEqual(offered, token.getBytes(ISO_8859_1)));
  }

  /** Returns a bearer token, or the password of any user. Other credentials give no secret. */
  private static String secretIn(String authorization) {
    String[] words = authorization.split(" +", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("Bearer")) {
      return words[1];
    }
    if (words.length < 2 || !words[0].equalsIgnoreCase("Basic")) {
      return "";
    }
    try {
      String userAndPassword = new String(Base64.getDecoder().decode(words[1]), ISO_8859_1);
      return userAndPassword.substring(userAndPassword.indexOf(':') + 1);
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }
}
