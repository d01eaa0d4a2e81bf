package com.acme.office;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;

/** Methods for every form of signature to match or miss. They are called by reflection. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class Forms {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Costly {}

  @Retention(RetentionPolicy.CLASS)
  @interface Slow {}

  void overloaded() {
    Work.done();
  }

  void overloaded(String text) {
    Work.done();
  }

  void overloadedToo() {
    Work.done();
  }

  void exact(String text) {
    Work.done();
  }

  void exact(String text, int number) {
    Work.done();
  }

  void exact(String text, long number) {
    Work.done();
  }

  void open(int number) {
    Work.done();
  }

  void open(String text) {
    Work.done();
  }

  void open(String text, int number, long more) {
    Work.done();
  }

  void bare() {
    Work.done();
  }

  void bare(int number) {
    Work.done();
  }

  void qualified(List<String> texts, int[] numbers) {
    Work.done();
  }

  void qualified(List<String> texts, int number) {
    Work.done();
  }

  void printInvoice() {
    Work.done();
  }

  void printLabel() {
    Work.done();
  }

  void reprint() {
    Work.done();
  }

  void hashed() {
    Work.done();
  }

  void referenced() {
    Work.done();
  }

  @Costly
  void audit() {
    Work.done();
  }

  @Costly
  static void forecast() {
    Work.done();
  }

  @Slow
  void archive() {
    Work.done();
  }

  static void shared() {
    Work.done();
  }

  private void hidden() {
    Work.done();
  }

  final synchronized void locked() {
    Work.done();
  }

  static class OrderDao {
    void save() {
      Work.done();
    }
  }

  static class UserDao {
    void save() {
      Work.done();
    }
  }

  static class DaoCache {
    void save() {
      Work.done();
    }
  }
}
