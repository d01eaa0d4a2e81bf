package dev.ratelimit.httpclient;

import static dev.ratelimit.httpclient.Sender.OK;
import static dev.ratelimit.httpclient.Sender.refusedBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.JdkClient;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.servlet.GenericServlet;
import javax.servlet.ServletRequest;
import javax.servlet.ServletResponse;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http2.Http2Protocol;
import org.junit.jupiter.api.Test;

@OnJava({17, 25})
class JdkAsyncClientIT extends JdkClientContract implements Abilities.Deferring {
  @Override
  Class<?> client() {
    return JdkClient.Async.class;
  }

  @Test
  @Rules("h2 { http-client { path = /h2 }, limit = \"3/h\", concurrency = 1, max-wait = 0 }")
  void chargesTheUpgradeToHttp2AndEachStreamOnce(Jvm jvm) throws LifecycleException {
    List<String> protocols = new CopyOnWriteArrayList<>();
    Tomcat server = serveHttp2(protocols);
    try {
      String url = "http://127.0.0.1:" + server.getConnector().getLocalPort() + "/h2";

      for (int i = 0; i < 3; i++) {
        assertThat(jvm.ask("send", url)).isEqualTo(OK);
      }

      assertThat(jvm.ask("send", url)).startsWith(refusedBy("h2") + " allows 3/h");
      assertThat(protocols).hasSize(3).endsWith("HTTP/2.0", "HTTP/2.0");
    } finally {
      server.stop();
      server.destroy();
    }
  }

  private static Tomcat serveHttp2(List<String> protocols) throws LifecycleException {
    Tomcat server = new Tomcat();
    server.setBaseDir(Build.newDirectory("http2").toString());
    server.setSilent(true);
    server.setPort(0);
    Connector connector = server.getConnector();
    connector.setProperty("address", "127.0.0.1");
    connector.addUpgradeProtocol(new Http2Protocol());
    GenericServlet recorder =
        new GenericServlet() {
          @Override
          public void service(ServletRequest request, ServletResponse response) {
            protocols.add(request.getProtocol());
          }
        };
    Tomcat.addServlet(server.addContext("", null), "recorder", recorder).addMapping("/");
    server.start();
    return server;
  }
}
