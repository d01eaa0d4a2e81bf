package com.acme.shop;

import javax.servlet.ServletContextEvent;
import javax.servlet.ServletContextListener;

/** The {@link Shop} as the listener of a war. */
public class Opening implements ServletContextListener {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    new Shop().onStartup(null, event.getServletContext());
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {}
}
