package dev.ratelimit.attach;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Arrays;
import net.bytebuddy.agent.VirtualMachine.ForHotSpot.Connection;

/**
 * Does without native code of ours, with the shell and the Unix sockets of Java 16. Containers
 * often mount their one writable directory noexec, so that JNA cannot load.
 */
final class PlainPosix implements Posix {
  static boolean isAvailable() {
    return Arrays.toString(StandardProtocolFamily.values()).contains("UNIX");
  }

  @Override
  public void signal(long pid) throws IOException {
    Programs.output("/bin/sh", "-c", "kill -3 " + pid);
  }

  @Override
  public Connection connect(Path socket) throws IOException {
    try {
      Class<?> type = Class.forName("java.net.UnixDomainSocketAddress");
      return new Channel((SocketAddress) type.getMethod("of", Path.class).invoke(null, socket));
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  /** Root stays root, whom JVMs accept from Java 11 on. */
  @Override
  public void actAs(long user, long group) {}

  private static final class Channel extends Connection.OnPersistentByteChannel<SocketChannel> {
    private final SocketAddress address;

    Channel(SocketAddress address) {
      this.address = address;
    }

    @Override
    protected SocketChannel connect() throws IOException {
      return SocketChannel.open(address);
    }

    @Override
    protected void write(SocketChannel channel, byte[] bytes) throws IOException {
      channel.write(ByteBuffer.wrap(bytes));
    }

    @Override
    protected int read(SocketChannel channel, byte[] bytes) throws IOException {
      return channel.read(ByteBuffer.wrap(bytes));
    }

    @Override
    protected void close(SocketChannel channel) throws IOException {
      channel.close();
    }

    @Override
    public void close() {}
  }
}
