package com.acme.tenant;

import com.acme.console.Console;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.modeler.Registry;

/** A Tomcat that deploys the unpacked war of its argument again and again. */
public final class Landlord {
  private final Tomcat tomcat = new Tomcat();
  private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
  private final String war;

  private Landlord(String war) {
    this.war = war;
  }

  public static void main(String[] arguments) throws Exception {
    Registry.disableRegistry();
    Landlord landlord = new Landlord(arguments[0]);
    landlord.tomcat.setPort(0);
    landlord.tomcat.getConnector().setProperty("address", "127.0.0.1");
    landlord.tomcat.start();
    Console.serve(landlord);
    System.exit(0);
  }

  /** Deploys the war, asks it twice, and removes it. Gives the first body and the second status. */
  public synchronized String deployAndVisit(String round) throws IOException {
    Context context = tomcat.addContext("/war", war);
    Tomcat.addServlet(context, "front", "com.acme.tenant.war.Front").addMapping("/*");
    loaders.add(new WeakReference<>(context.getLoader().getClassLoader()));
    URL page =
        new URL(
            "http", "127.0.0.1", tomcat.getConnector().getLocalPort(), "/war/out?round=" + round);
    try (Scanner body = new Scanner(page.openStream(), "UTF-8")) {
      return body.next() + " " + ((HttpURLConnection) page.openConnection()).getResponseCode();
    } finally {
      tomcat.getHost().removeChild(context);
    }
  }

  public synchronized long loadersLeft() {
    System.gc();
    return loaders.stream().filter(loader -> loader.get() != null).count();
  }
}
