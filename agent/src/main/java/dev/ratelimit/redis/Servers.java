package dev.ratelimit.redis;

import dev.ratelimit.rule.RedisSettings;
import dev.ratelimit.rule.RedisSettings.Mode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;
import redis.clients.jedis.util.JedisClusterCRC16;

/**
 * The masters as they were found, and the links to them. It lasts until something fails. A command
 * is sent again only where a server has said that it did not run it.
 */
final class Servers {
  private static final int MOST_REDIRECTIONS = 5;
  private static final long LEAST_PATIENCE = TimeUnit.SECONDS.toNanos(2);

  /** How long the agent's own threads wait for a server, which may include connecting. */
  final long patience;

  /** Why these servers were given up. */
  final AtomicReference<@Nullable String> failure = new AtomicReference<>();

  private final RedisSettings settings;

  /** Whom to ask for the masters, the last one that answered first. It outlasts this object. */
  private final List<HostAndPort> informants;

  private final Map<HostAndPort, Link> links = new ConcurrentHashMap<>();

  /** The owner of each slot of a cluster, or else the one master. */
  private volatile Link[] owners = {};

  private volatile boolean slotsMoved;
  private volatile boolean closed;

  Servers(RedisSettings settings, List<HostAndPort> informants) {
    this.settings = settings;
    this.informants = informants;
    this.patience = Math.max(LEAST_PATIENCE, settings.timeout);
  }

  /** Finds the masters, or looks whether they are still the same. */
  void locate() throws IOException {
    if (settings.mode == Mode.SINGLE) {
      owners = new Link[] {link(informants.get(0))};
    } else if (isCluster()) {
      if (owners.length == 0 || slotsMoved) {
        slotsMoved = false;
        readSlots(Reply.list(inquire("CLUSTER", "SLOTS")));
      }
    } else {
      followSentinels();
    }
  }

  private void followSentinels() throws IOException {
    List<?> named;
    try {
      named = Reply.list(inquire("SENTINEL", "get-master-addr-by-name", settings.master));
    } catch (IOException e) {
      if (owners.length > 0) {
        return;
      }
      throw new IOException("no sentinel names the master: " + Health.cause(e));
    }
    HostAndPort master =
        new HostAndPort(Reply.text(named.get(0)), Integer.parseInt(Reply.text(named.get(1))));
    if (owners.length > 0 && !owners[0].address.equals(master)) {
      throw new IOException("the master is now " + master);
    }
    owners = new Link[] {link(master)};
  }

  private void readSlots(List<?> ranges) throws IOException {
    Link[] found = new Link[Protocol.CLUSTER_HASHSLOTS];
    for (Object each : ranges) {
      List<?> range = Reply.list(each);
      List<?> master = Reply.list(range.get(2));
      HostAndPort address =
          near(informants.get(0), Reply.text(master.get(0)), ((Long) master.get(1)).intValue());
      int last = ((Long) range.get(1)).intValue();
      Arrays.fill(found, ((Long) range.get(0)).intValue(), last + 1, link(address));
      if (!informants.contains(address)) {
        informants.add(address);
      }
    }
    if (Arrays.asList(found).contains(null)) {
      throw new IOException("some slots of the cluster have no master");
    }
    owners = found;
  }

  /** A node that does not know its own address names no host. */
  private static HostAndPort near(HostAndPort speaker, String host, int port) {
    return new HostAndPort(host.isEmpty() ? speaker.getHost() : host, port);
  }

  private Object inquire(String name, Object... arguments) throws IOException {
    for (int left = informants.size(); ; left--) {
      HostAndPort informant = informants.get(0);
      Link link = link(informant, !isCluster());
      try {
        return call(link, name, arguments);
      } catch (IOException e) {
        link.close();
        links.remove(informant);
        informants.add(informants.remove(0));
        if (left == 1) {
          throw e;
        }
      }
    }
  }

  boolean isCluster() {
    return settings.mode == Mode.CLUSTER;
  }

  Set<Link> masters() {
    return new LinkedHashSet<>(Arrays.asList(owners));
  }

  Link owner(byte[] key) {
    return owners[isCluster() ? JedisClusterCRC16.getSlot(key) : 0];
  }

  /** Runs a command on the agent's own thread. */
  Object call(Link link, String name, Object... arguments) throws IOException {
    Reply reply = new Reply();
    link.send(new Command(reply, name, arguments));
    return reply.await(patience);
  }

  /** Runs a script on keys that lie in one slot. */
  void run(Script script, List<byte[]> keys, List<?> values, Consumer<@Nullable Object> onReply) {
    List<Object> arguments = new ArrayList<>(2 + keys.size() + values.size());
    arguments.add(script.digest);
    arguments.add(keys.size());
    arguments.addAll(keys);
    arguments.addAll(values);
    Consumer<@Nullable Object> orInFull =
        reply -> {
          if (reply instanceof JedisNoScriptException) {
            arguments.set(0, script.text);
            send(keys.get(0), onReply, "EVAL", arguments.toArray());
          } else {
            onReply.accept(reply);
          }
        };
    send(keys.get(0), orInFull, "EVALSHA", arguments.toArray());
  }

  /** Sends a command to the server that has its key. */
  void send(byte[] key, Consumer<@Nullable Object> onReply, String name, Object... arguments) {
    Command command = new Command(onReply, name, arguments);
    if (isCluster()) {
      sendFollowing(owner(key), command, false, MOST_REDIRECTIONS);
    } else {
      owner(key).send(command);
    }
  }

  private void sendFollowing(Link link, Command command, boolean asking, int hopsLeft) {
    Consumer<@Nullable Object> follow =
        reply -> {
          if (!(reply instanceof JedisRedirectionException) || hopsLeft == 0) {
            command.onReply.accept(reply);
            return;
          }
          JedisRedirectionException redirection = (JedisRedirectionException) reply;
          HostAndPort named = redirection.getTargetNode();
          Link target = link(near(link.address, named.getHost(), named.getPort()));
          boolean forOnce = redirection instanceof JedisAskDataException;
          if (!forOnce) {
            owners[redirection.getSlot()] = target;
            slotsMoved = true;
          }
          sendFollowing(target, command, forOnce, hopsLeft - 1);
        };
    Command attempt = new Command(follow, command.name, (Object[]) command.arguments);
    attempt.asking = asking;
    link.send(attempt);
  }

  private Link link(HostAndPort address) {
    return link(address, false);
  }

  private Link link(HostAndPort address, boolean sentinel) {
    Link link =
        links.computeIfAbsent(
            address, same -> Link.open(same, settings.addresses.get(0), sentinel, patience));
    if (closed) {
      link.close();
    }
    return link;
  }

  void close() {
    closed = true;
    links.values().forEach(Link::close);
  }
}
