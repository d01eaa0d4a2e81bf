package com.acme.shop;

import javax.servlet.http.HttpServletRequest;

/** What the shop does with a request, as named by its X-Action header. */
public enum Action {
  ANSWER,
  ANSWER_IN_FILTER,
  DEFER_IN_FILTER,
  FORWARD,
  INCLUDE,
  THROW,
  THROW_ERROR,
  SEND_ERROR,
  WARN,
  HOLD,
  ECHO_BODY,
  ECHO_FORM,
  ASYNC_COMPLETE,
  ASYNC_HOLD,
  ASYNC_DISPATCH,
  ASYNC_DISPATCH_HOLD,
  ASYNC_TWICE,
  ASYNC_TIMEOUT,
  ASYNC_THROW,
  ASYNC_DISPATCH_THROW;

  static Action of(HttpServletRequest request) {
    String name = request.getHeader("X-Action");
    return name == null ? ANSWER : valueOf(name);
  }
}
