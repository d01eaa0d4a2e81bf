package com.acme.office;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Methods whose arguments, results and timing matter to a rule. */
public final class Desk {
  private final String owner;

  Desk(String owner) {
    this.owner = owner;
  }

  public String getOwner() {
    return owner;
  }

  public void byText(String text) {
    Work.done();
  }

  public void byNumber(String text, long number) {
    Work.done();
  }

  public void byOwner() {
    Work.done();
  }

  public void byMethodA() {
    Work.done();
  }

  public void byMethodB() {
    Work.done();
  }

  public void byGetter(Order order) {
    Work.done();
  }

  public void byField(Order order) {
    Work.done();
  }

  public void byEntry(Order order) {
    Work.done();
  }

  public void byListIndex(Order order) {
    Work.done();
  }

  public void byArrayIndex(Order order) {
    Work.done();
  }

  public void byBrokenGetter(Order order) {
    Work.done();
  }

  public void byArray(String[] texts) {
    Work.done();
  }

  public void byMutable(StringBuilder text) {
    Work.done();
  }

  public void bySize(List<String> items) {
    Work.done();
  }

  /** Visits its own key again, and then another one. */
  public void visit(String key, String next) {
    if (next == null) {
      Work.done();
    } else {
      visit(next, null);
    }
  }

  public void contended(int key) {
    Work.done();
  }

  public void contendedWidely(int key) {
    Work.done();
  }

  public void paced() {
    Work.done();
  }

  public void scarce() {
    Work.done();
  }

  public void occupy(CompletableFuture<?> until) {
    Work.done();
    until.join();
  }

  public void queue(CompletableFuture<?> until) {
    Work.done();
    until.join();
  }

  public CompletionStage<String> stage(CompletableFuture<String> result) {
    Work.done();
    return result;
  }

  public CompletionStage<String> errand(CompletableFuture<String> result) {
    return result;
  }

  public CompletionStage<String> page(CompletableFuture<String> result) {
    return result;
  }

  public CompletionStage<String> patientPage(CompletableFuture<String> result) {
    return result;
  }

  public CompletionStage<String> freePage(CompletableFuture<String> result) {
    return result;
  }

  /** Returns a stage that nobody will complete. */
  public CompletionStage<String> lost(CompletableFuture<String> unused) {
    return new CompletableFuture<>();
  }

  public CompletableFuture<String> future(CompletableFuture<String> result) {
    Work.done();
    return result;
  }
}
