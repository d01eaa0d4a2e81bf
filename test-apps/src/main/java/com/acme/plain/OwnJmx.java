package com.acme.plain;

import static java.util.stream.Collectors.joining;

import com.acme.console.Console;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.logging.LogManager;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.ObjectName;

/** Sets up JMX and logging its own way, long after it has started. */
public final class OwnJmx {
  private volatile WeakReference<ClassLoader> watched = new WeakReference<>(null);

  /** Marks the servers that it builds by their default domain. */
  public static final class Builder extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(String domain, MBeanServer outer, MBeanServerDelegate d) {
      return super.newMBeanServer("acme", outer, d);
    }
  }

  public static void main(String[] arguments) throws IOException {
    Console.serve(new OwnJmx());
  }

  /** Tells whether it has got the log manager and the server that it chose. */
  public boolean setUp() {
    System.setProperty("java.util.logging.manager", OwnLogging.Manager.class.getName());
    System.setProperty("javax.management.builder.initial", Builder.class.getName());
    return LogManager.getLogManager() instanceof OwnLogging.Manager
        && server().getDefaultDomain().equals("acme");
  }

  public String beans(String pattern) throws JMException {
    return server().queryNames(new ObjectName(pattern), null).stream()
        .map(ObjectName::getKeyPropertyListString)
        .sorted()
        .collect(joining(" "));
  }

  public Object attribute(String bean, String name) throws JMException {
    return server().getAttribute(new ObjectName(bean), name);
  }

  public void watchLoaderOf(String bean) throws JMException {
    watched = new WeakReference<>(server().getClassLoaderFor(new ObjectName(bean)));
  }

  public boolean loaderIsCollected() {
    System.gc();
    return watched.get() == null;
  }

  private static MBeanServer server() {
    return ManagementFactory.getPlatformMBeanServer();
  }
}
