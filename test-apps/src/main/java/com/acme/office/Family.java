package com.acme.office;

/** Types that override, implement and inherit methods. They are called by reflection. */
final class Family {
  private Family() {}

  static class Report {
    void render() {
      Work.done();
    }

    void sign() {
      Work.done();
    }

    void stamp() {
      Work.done();
    }
  }

  static class SalesReport extends Report {
    @Override
    void render() {
      Work.done();
    }

    @Override
    void sign() {
      super.sign();
    }

    @Override
    void stamp() {
      Work.done();
    }
  }

  static class YearlySalesReport extends SalesReport {
    @Override
    void render() {
      Work.done();
    }
  }

  static class Poster {
    void render() {
      Work.done();
    }
  }

  interface Sender {
    void send();

    default void ping() {
      Work.done();
    }
  }

  static class Mail implements Sender {
    @Override
    public void send() {
      Work.done();
    }
  }

  static class Fax implements Sender {
    @Override
    public void send() {
      Work.done();
    }
  }

  interface Handler<T> {
    void handle(T event);
  }

  static class TextHandler implements Handler<String> {
    @Override
    public void handle(String event) {
      Work.done();
    }
  }

  static class Tree {
    private int depth;

    void walk() {
      if (++depth < 5) {
        walk();
      } else {
        Work.done();
      }
    }
  }
}
