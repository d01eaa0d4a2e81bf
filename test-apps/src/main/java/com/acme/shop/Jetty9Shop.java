package com.acme.shop;

import com.acme.console.Console;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.security.Authenticator;
import org.eclipse.jetty.security.ConstraintMapping;
import org.eclipse.jetty.security.ConstraintSecurityHandler;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.security.authentication.FormAuthenticator;
import org.eclipse.jetty.server.CustomRequestLog;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.servlet.ErrorPageErrorHandler;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.listener.ContainerInitializer;
import org.eclipse.jetty.util.security.Constraint;
import org.eclipse.jetty.util.security.Password;

/** The {@link Shop} on an embedded Jetty 9. */
public final class Jetty9Shop {
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  public static void main(String[] arguments) throws Exception {
    Jetty9Shop shop = new Jetty9Shop();
    shop.server.start();
    Console.serve(shop);
    System.exit(0);
  }

  private Jetty9Shop() {
    server
        .getConnectors()[0]
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .addCustomizer(new ForwardedRequestCustomizer());
    ContextHandlerCollection contexts = new ContextHandlerCollection();
    contexts.addHandler(deploy("/shop", new BasicAuthenticator()));
    contexts.addHandler(
        deploy("/portal", new FormAuthenticator(Shop.INNER_PAGE, Shop.INNER_PAGE, false)));
    server.setHandler(contexts);
    if (System.getProperty("shop.log") != null) {
      server.setRequestLog(
          new CustomRequestLog("access.log", CustomRequestLog.EXTENDED_NCSA_FORMAT));
    }
  }

  public int port() {
    return server.getURI().getPort();
  }

  private static Handler deploy(String path, Authenticator authenticator) {
    ServletContextHandler context = new ServletContextHandler(null, path, true, false);
    context.addEventListener(ContainerInitializer.asContextListener(new Shop()));
    context.setSecurityHandler(membersOnly(authenticator));
    ErrorPageErrorHandler errors = new ErrorPageErrorHandler();
    errors.addErrorPage(ErrorPageErrorHandler.GLOBAL_ERROR_PAGE, Shop.ERROR_PAGE);
    context.setErrorHandler(errors);
    return context;
  }

  private static ConstraintSecurityHandler membersOnly(Authenticator authenticator) {
    UserStore users = new UserStore();
    Shop.USERS.forEach(
        user -> users.addUser(user, new Password(Shop.PASSWORD), new String[] {Shop.ROLE}));
    HashLoginService logins = new HashLoginService("shop");
    logins.setUserStore(users);
    ConstraintMapping members = new ConstraintMapping();
    members.setPathSpec(Shop.MEMBERS);
    members.setConstraint(new Constraint("members", Shop.ROLE));
    members.getConstraint().setAuthenticate(true);
    ConstraintSecurityHandler security = new ConstraintSecurityHandler();
    security.addConstraintMapping(members);
    security.setLoginService(logins);
    security.setAuthenticator(authenticator);
    return security;
  }
}
