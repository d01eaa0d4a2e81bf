package com.acme.shop;

import com.acme.console.Console;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.security.idm.Account;
import io.undertow.security.idm.Credential;
import io.undertow.security.idm.IdentityManager;
import io.undertow.security.idm.PasswordCredential;
import io.undertow.server.HttpHandler;
import io.undertow.server.handlers.PathHandler;
import io.undertow.servlet.Servlets;
import io.undertow.servlet.api.DeploymentInfo;
import io.undertow.servlet.api.DeploymentManager;
import io.undertow.servlet.api.ServletContainerInitializerInfo;
import java.net.InetSocketAddress;
import java.security.Principal;
import java.util.Collections;
import java.util.Set;
import javax.servlet.ServletException;

/** The {@link Shop} on an embedded Undertow. */
public final class UndertowShop {
  private final Undertow server;

  public static void main(String[] arguments) throws Exception {
    UndertowShop shop = new UndertowShop();
    shop.server.start();
    Console.serve(shop);
    System.exit(0);
  }

  private UndertowShop() throws ServletException {
    PathHandler contexts =
        Handlers.path()
            .addPrefixPath("/shop", deploy("/shop", "BASIC"))
            .addPrefixPath("/portal", deploy("/portal", "FORM"));
    server =
        Undertow.builder()
            .addHttpListener(0, "127.0.0.1")
            .setWorkerThreads(128)
            .setHandler(Handlers.proxyPeerAddress(contexts))
            .build();
  }

  public int port() {
    return ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
  }

  private static HttpHandler deploy(String path, String login) throws ServletException {
    DeploymentInfo shop =
        Servlets.deployment()
            .setDeploymentName(path)
            .setContextPath(path)
            .setClassLoader(Shop.class.getClassLoader())
            .addServletContainerInitializer(
                new ServletContainerInitializerInfo(Shop.class, Collections.emptySet()))
            .addErrorPage(Servlets.errorPage(Shop.ERROR_PAGE))
            .setIdentityManager(new Members())
            .setLoginConfig(Servlets.loginConfig(login, "shop", Shop.INNER_PAGE, Shop.INNER_PAGE))
            .addSecurityConstraint(
                Servlets.securityConstraint()
                    .addRoleAllowed(Shop.ROLE)
                    .addWebResourceCollection(
                        Servlets.webResourceCollection().addUrlPattern(Shop.MEMBERS)));
    DeploymentManager manager = Servlets.defaultContainer().addDeployment(shop);
    manager.deploy();
    return manager.start();
  }

  private static final class Members implements IdentityManager {
    @Override
    public Account verify(Account account) {
      return account;
    }

    @Override
    public Account verify(String user, Credential credential) {
      String password = new String(((PasswordCredential) credential).getPassword());
      return Shop.USERS.contains(user) && password.equals(Shop.PASSWORD) ? new Member(user) : null;
    }

    @Override
    public Account verify(Credential credential) {
      return null;
    }
  }

  private static final class Member implements Account {
    private static final long serialVersionUID = 1;

    private final String name;

    Member(String name) {
      this.name = name;
    }

    @Override
    public Principal getPrincipal() {
      return () -> name;
    }

    @Override
    public Set<String> getRoles() {
      return Collections.singleton(Shop.ROLE);
    }
  }
}
