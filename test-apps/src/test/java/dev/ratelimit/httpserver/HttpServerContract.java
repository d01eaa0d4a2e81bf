package dev.ratelimit.httpserver;

/**
 * What http-server rules promise on every container. A subclass names an application that deploys
 * {@link com.acme.shop.Shop} and answers the command {@code port}.
 */
abstract class HttpServerContract extends ShopSuite implements MatchContract, LoginContract {}
