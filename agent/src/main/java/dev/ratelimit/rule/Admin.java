package dev.ratelimit.rule;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code admin} block: where metrics and the dashboard are served, and to whom. */
public final class Admin {
  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  /** Only what the JDK takes for an address without asking DNS. */
  private static final String HOST =
      "localhost|(?:" + OCTET + "\\.){3}" + OCTET + "|\\[[0-9a-f]*:[0-9a-f:.]+]";

  private final InetSocketAddress address;
  private final @Nullable String token;

  private Admin(InetSocketAddress address, @Nullable String token) {
    this.address = address;
    this.token = token;
  }

  /** Returns null where no port is asked for, or after recording what is wrong. */
  public static @Nullable Admin read(Setting admin) {
    admin.allowOnly(Arrays.asList("listen", "token"));
    if (!admin.get("listen").isPresent()) {
      admin.get("token").hasNoEffect("without admin.listen");
      return null;
    }
    InetSocketAddress address = admin.get("listen").one(Admin::parseAddress);
    String token = admin.get("token").one(Admin::parseToken);
    return address == null ? null : new Admin(address, token);
  }

  public InetSocketAddress address() {
    return address;
  }

  /** Returns the secret that a request for the dashboard must bring. */
  public @Nullable String token() {
    return token;
  }

  private static InetSocketAddress parseAddress(String text) {
    Matcher parts = Pattern.compile("(?i)(" + HOST + "):(\\d{1,5})").matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "listen takes an IP address and a port, as in \"127.0.0.1:9464\" for this machine or"
              + " \"0.0.0.0:9464\" for the network, not \""
              + text
              + "\"");
    }
    int port = Integer.parseInt(parts.group(2));
    if (port > Addresses.HIGHEST_PORT) {
      throw new IllegalArgumentException(
          "the highest port is " + Addresses.HIGHEST_PORT + ", not " + port);
    }
    return new InetSocketAddress(literal(parts.group(1)), port);
  }

  @SuppressWarnings("AddressSelection") // A literal stands for one address.
  private static InetAddress literal(String host) {
    try {
      return InetAddress.getByName(host.equalsIgnoreCase("localhost") ? "127.0.0.1" : host);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(host + " is not an IPv6 address", e);
    }
  }

  private static String parseToken(String text) {
    if (!text.matches("[!-~]{1,1000}")) {
      throw new IllegalArgumentException("token takes up to 1,000 ASCII characters, no spaces");
    }
    return text;
  }
}
