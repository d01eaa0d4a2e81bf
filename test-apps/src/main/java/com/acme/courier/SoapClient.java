package com.acme.courier;

import java.io.IOException;
import java.io.StringReader;
import javax.xml.namespace.QName;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import javax.xml.ws.Dispatch;
import javax.xml.ws.Service;
import javax.xml.ws.WebServiceException;
import javax.xml.ws.soap.SOAPBinding;

/** A JAX-WS client. */
public final class SoapClient implements Client {
  private static final QName NAME = new QName("urn:acme", "parcels");

  @Override
  public Sending begin(Request request) {
    Service service = Service.create(NAME);
    service.addPort(NAME, SOAPBinding.SOAP11HTTP_BINDING, request.uri.toString());
    Dispatch<Source> port = service.createDispatch(NAME, Source.class, Service.Mode.PAYLOAD);
    return Client.sending(() -> invoke(port), () -> {});
  }

  private static Response invoke(Dispatch<Source> port) throws IOException {
    try {
      port.invoke(new StreamSource(new StringReader("<" + Request.BODY + "/>")));
      return new Response(200, Courier.noBody());
    } catch (WebServiceException e) {
      if (e.getCause() instanceof IOException) {
        throw (IOException) e.getCause();
      }
      throw e;
    }
  }
}
