package com.acme.shop;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.servlet.DispatcherType;
import javax.servlet.Filter;
import javax.servlet.FilterRegistration;
import javax.servlet.ServletContainerInitializer;
import javax.servlet.ServletContext;
import javax.servlet.ServletRegistration;

/**
 * A web application for any servlet container. The container deploys it twice, on loopback, with at
 * least 100 worker threads, believing X-Forwarded headers, and with {@link #ERROR_PAGE} as the page
 * for every error:
 *
 * <ul>
 *   <li>at /shop, with a BASIC login for {@link #MEMBERS}
 *   <li>at /portal, with a FORM login for {@link #MEMBERS}, whose pages are {@link #INNER_PAGE}
 * </ul>
 */
public final class Shop implements ServletContainerInitializer {
  public static final String MEMBERS = "/members/*";
  public static final String ERROR_PAGE = "/error";
  public static final String INNER_PAGE = "/inner";
  public static final String ROLE = "member";
  public static final String PASSWORD = "secret";
  public static final List<String> USERS =
      Collections.unmodifiableList(Arrays.asList("alice", "bob", "carol"));

  @Override
  public void onStartup(Set<Class<?>> unused, ServletContext context) {
    ServletRegistration.Dynamic pages = context.addServlet("pages", new Pages());
    pages.setAsyncSupported(true);
    pages.addMapping("/*");
    context.addServlet("backstage", new Backstage()).addMapping("/backstage/*");
    addFilter(context, "outer", new SignOnFilter());
    addFilter(context, "inner", new SignOnFilter());
  }

  private static void addFilter(ServletContext context, String name, Filter filter) {
    FilterRegistration.Dynamic registration = context.addFilter(name, filter);
    registration.setAsyncSupported(true);
    registration.addMappingForServletNames(EnumSet.allOf(DispatcherType.class), true, "pages");
  }
}
