package dev.ratelimit.redis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Deletes a rule's records for {@code reset}, in steps that keep no server busy for long. */
final class Eraser {
  private static final int STEP = 500;

  private final Servers servers;
  private final KeyNames names;
  private final String rule;

  Eraser(Servers servers, KeyNames names, String rule) {
    this.servers = servers;
    this.names = names;
    this.rule = rule;
  }

  int erase(Collection<String> keys) throws IOException {
    List<byte[]> records = new ArrayList<>();
    keys.forEach(key -> records.add(names.record(rule, key)));
    return delete(records);
  }

  int eraseAll() throws IOException {
    int erased = 0;
    for (Link master : servers.masters()) {
      String cursor = "0";
      do {
        List<?> step =
            Reply.list(
                servers.call(
                    master, "SCAN", cursor, "MATCH", names.everyRecord(rule), "COUNT", STEP));
        erased += delete(Reply.list(step.get(1)));
        cursor = Reply.text(step.get(0));
      } while (!cursor.equals("0"));
    }
    return erased;
  }

  private int delete(List<?> records) throws IOException {
    List<Reply> replies = new ArrayList<>();
    for (Object record : records) {
      Reply reply = new Reply();
      servers.send((byte[]) record, reply, "UNLINK", record);
      replies.add(reply);
    }
    int deleted = 0;
    for (Reply reply : replies) {
      deleted += ((Long) reply.await(servers.patience)).intValue();
    }
    return deleted;
  }
}
