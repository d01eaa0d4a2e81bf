package dev.ratelimit.hook.client;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Mirror;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.httpclient.OutboundMatch;
import dev.ratelimit.rule.Rule;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The hook of one HTTP client. It gates the step that runs once for each request sent. */
public abstract class ClientHook implements Hook {
  final Toolkit kit;
  final Mirror mirror;
  final Outbound outbound;

  /** For a method that ends the request of the object that it is called on. */
  final Site release;

  /** Likewise, and ends the wait of a thread that has the object as its handle. */
  final Site abort;

  private final String[] types;

  /**
   * Makes a hook.
   *
   * @param types how the names of its classes or their supertypes end, in a shaded copy too
   */
  ClientHook(Toolkit kit, String... types) {
    this.kit = kit;
    this.mirror = kit.mirror;
    this.outbound = new Outbound(kit);
    this.types = types;
    this.release = onEntry(owner -> outbound.release(owner));
    this.abort =
        onEntry(
            self -> {
              kit.gate.cancel(self);
              outbound.abort(self);
            });
  }

  /** Returns a hook for each client that the agent knows. */
  public static List<Hook> all(Toolkit kit) {
    return Arrays.asList(
        new UrlConnectionHook(kit),
        new JdkHttpClientHook(kit),
        new Apache4Hook(kit),
        new Apache4AsyncHook(kit),
        new Apache5Hook(kit),
        new Apache5AsyncHook(kit),
        new CommonsHttpClientHook(kit),
        new OkHttpHook(kit));
  }

  @Override
  public final boolean serves(Rule rule) {
    return rule.match() instanceof OutboundMatch;
  }

  @Override
  public final boolean isNeeded() {
    return outbound.isNeeded();
  }

  @Override
  public final boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    return Lineage.hasEnding(lineage, types);
  }

  /** A hook that has sites in subclasses too must look at their methods' names as well. */
  @Override
  public boolean meet(Candidate type) {
    return Lineage.hasEnding(type.name(), types);
  }

  @Override
  public void tidy() {
    outbound.tidy();
  }

  final Site site(Site.Entry entry) {
    return kit.site(Outbound.ACTIVITY, entry);
  }

  /** Returns a site that only hears which object a method is called on. */
  final Site onEntry(Consumer<Object> listener) {
    return site(
        (caller, self, arguments) -> {
          listener.accept(self);
          return null;
        });
  }

  final Exit releaseOnFailure(Object owner) {
    return kit.exit(
        null,
        (result, thrown) -> {
          if (thrown != null) {
            outbound.release(owner, thrown);
          }
        });
  }

  /** Reads a field that is never null. */
  final Object part(Object target, String field) {
    return Objects.requireNonNull(mirror.field(target, field), field);
  }

  final boolean isSet(Object target, String field) {
    return Boolean.TRUE.equals(mirror.field(target, field));
  }

  /** Returns an argument that is never null. */
  static Object argument(@Nullable Object[] arguments, int index) {
    return Objects.requireNonNull(arguments[index]);
  }
}
