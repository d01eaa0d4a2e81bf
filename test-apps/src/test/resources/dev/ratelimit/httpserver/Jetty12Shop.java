import com.acme.console.Console;
import com.acme.shop.Shop;
import java.net.InetSocketAddress;
import org.eclipse.jetty.ENVIRONMENT.webapp.WebAppContext;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.security.Password;

/**
 * The wars of the working directory on an embedded Jetty 12, and a core handler at /core. It is run
 * from source, since one module cannot be compiled against both Jetty 9 and Jetty 12.
 */
public final class Jetty12Shop {
  private final Server server = new Server(new InetSocketAddress("127.0.0.1", 0));

  public static void main(String[] arguments) throws Exception {
    var shop = new Jetty12Shop();
    var http = shop.server.getConnectors()[0].getConnectionFactory(HttpConnectionFactory.class);
    http.getHttpConfiguration().addCustomizer(new ForwardedRequestCustomizer());
    var contexts = new ContextHandlerCollection(new ContextHandler(new NoContent(), "/core"));
    contexts.addHandler(new WebAppContext("shop.war", "/shop"));
    contexts.addHandler(new WebAppContext("portal.war", "/portal"));
    shop.server.setHandler(contexts);
    shop.server.addBean(members());
    shop.server.start();
    Console.serve(shop);
    System.exit(0);
  }

  public int port() {
    return server.getURI().getPort();
  }

  private static HashLoginService members() {
    var store = new UserStore();
    for (String name : Shop.USERS) {
      store.addUser(name, new Password(Shop.PASSWORD), new String[] {Shop.ROLE});
    }
    var service = new HashLoginService("shop");
    service.setUserStore(store);
    return service;
  }

  private static final class NoContent extends Handler.Abstract {
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
      response.setStatus(204);
      callback.succeeded();
      return true;
    }
  }
}
