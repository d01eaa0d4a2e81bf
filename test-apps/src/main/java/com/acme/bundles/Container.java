package com.acme.bundles;

import com.acme.console.Console;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** Installs the bundles that its arguments name, and calls the laser in the last. */
public final class Container {
  private final Object laser;

  private Container(Object laser) {
    this.laser = laser;
  }

  public static void main(String[] arguments) throws Exception {
    // The bundles' classes are on the class path too, where they must not be found.
    Map<String, String> settings =
        Collections.singletonMap("felix.bootdelegation.implicit", "false");
    Framework framework =
        ServiceLoader.load(FrameworkFactory.class).iterator().next().newFramework(settings);
    framework.start();
    Bundle last = framework;
    for (String location : arguments) {
      last = framework.getBundleContext().installBundle(location);
      last.start();
    }
    Class<?> type = last.loadClass("com.acme.bundles.laser.Laser");
    Console.serve(new Container(type.getConstructor().newInstance()));
    System.exit(0);
  }

  public Object call(String method) throws Throwable {
    try {
      return laser.getClass().getMethod(method).invoke(laser);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
