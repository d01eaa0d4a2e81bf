package dev.ratelimit.hook.client;

import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Mirror;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.util.Arrays;
import java.util.List;

/** The hook of one HTTP client. It gates the step that runs once for each request sent. */
public abstract class ClientHook implements Hook {
  final Toolkit kit;
  final Mirror mirror;
  final Outbound outbound;

  ClientHook(Toolkit kit) {
    this.kit = kit;
    this.mirror = kit.mirror;
    this.outbound = new Outbound(kit);
  }

  /** Returns a hook for each client that the agent knows. */
  public static List<Hook> all(Toolkit kit) {
    return Arrays.asList(new UrlConnectionHook(kit), new JdkHttpClientHook(kit));
  }

  @Override
  public final boolean isNeeded() {
    return outbound.isNeeded();
  }

  @Override
  public void tidy() {
    outbound.tidy();
  }

  final Site site(Site.Entry entry) {
    return kit.site(Outbound.ACTIVITY, entry);
  }
}
