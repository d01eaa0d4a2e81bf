package com.acme.shop;

import com.acme.console.Console;
import org.apache.catalina.Context;
import org.apache.catalina.Valve;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.catalina.authenticator.FormAuthenticator;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.AccessLogValve;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.tomcat.util.descriptor.web.ErrorPage;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.apache.tomcat.util.descriptor.web.SecurityCollection;
import org.apache.tomcat.util.descriptor.web.SecurityConstraint;
import org.apache.tomcat.util.modeler.Registry;

/** The {@link Shop} on an embedded Tomcat. */
public final class TomcatShop {
  private final Tomcat tomcat = new Tomcat();

  public static void main(String[] arguments) throws Exception {
    Registry.disableRegistry();
    TomcatShop shop = new TomcatShop();
    shop.tomcat.start();
    Console.serve(shop);
    System.exit(0);
  }

  private TomcatShop() {
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getEngine().getPipeline().addValve(new RemoteIpValve());
    String pattern = System.getProperty("shop.log");
    if (pattern != null) {
      AccessLogValve log = new AccessLogValve();
      log.setPattern(pattern);
      log.setDirectory(System.getProperty("user.dir"));
      log.setPrefix("access.log");
      log.setRotatable(false);
      log.setBuffered(false);
      tomcat.getHost().getPipeline().addValve(log);
    }
    for (String user : Shop.USERS) {
      tomcat.addUser(user, Shop.PASSWORD);
      tomcat.addRole(user, Shop.ROLE);
    }
    deploy("/shop", "BASIC", new BasicAuthenticator());
    deploy("/portal", "FORM", new FormAuthenticator());
  }

  public int port() {
    return tomcat.getConnector().getLocalPort();
  }

  private void deploy(String path, String login, Valve authenticator) {
    Context context = tomcat.addContext(path, null);
    context.addServletContainerInitializer(new Shop(), null);
    context.setLoginConfig(new LoginConfig(login, "shop", Shop.INNER_PAGE, Shop.INNER_PAGE));
    context.getPipeline().addValve(authenticator);
    context.addSecurityRole(Shop.ROLE);
    context.addConstraint(membersOnly());
    ErrorPage forEveryError = new ErrorPage();
    forEveryError.setLocation(Shop.ERROR_PAGE);
    context.addErrorPage(forEveryError);
  }

  private static SecurityConstraint membersOnly() {
    SecurityCollection pages = new SecurityCollection();
    pages.addPattern(Shop.MEMBERS);
    SecurityConstraint constraint = new SecurityConstraint();
    constraint.addCollection(pages);
    constraint.addAuthRole(Shop.ROLE);
    return constraint;
  }
}
