package com.acme.office;

import static java.util.stream.Collectors.joining;

import com.acme.console.Console;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import java.util.zip.Adler32;

/** An application of plain method calls. Each public method is a command. */
public final class Office {
  private final Desk desk = new Desk("nobody");
  private final Map<String, CompletableFuture<String>> jobs = new ConcurrentHashMap<>();
  private final Map<String, Thread> callers = new ConcurrentHashMap<>();

  public static void main(String[] arguments) throws IOException {
    Console.serve(new Office());
  }

  public int workDone() {
    return Work.DONE.get();
  }

  /** Calls a method of this package, such as {@code Forms.exact(String int)}, with zeros. */
  public void call(String signature) throws Throwable {
    String[] parts = signature.split("\\.", 2);
    Class<?> type = Class.forName("com.acme.office." + parts[0]);
    Method method = find(type, parts[1]);
    Object[] zeros =
        Arrays.stream(method.getParameterTypes())
            .map(parameter -> Array.get(Array.newInstance(parameter, 1), 0))
            .toArray();
    invoke(method, type.getDeclaredConstructor().newInstance(), zeros);
  }

  public void order(String method, String text) throws Throwable {
    invoke(Desk.class.getMethod(method, Order.class), desk, new Order(text));
  }

  public void plain(String method) throws Throwable {
    invoke(Desk.class.getMethod(method), desk);
  }

  public void byText(String text) {
    desk.byText(text.isEmpty() ? null : text);
  }

  public void byNumber(String text, long number) {
    desk.byNumber(text, number);
  }

  public void byOwner(String owner) {
    new Desk(owner).byOwner();
  }

  public void byArray(String text) {
    desk.byArray(new String[] {text});
  }

  public void byMutable(String text) {
    StringBuilder mutable = new StringBuilder(text);
    desk.byMutable(mutable);
    mutable.append(" changed");
  }

  public void bySize(int size) {
    desk.bySize(Collections.nCopies(size, "item"));
  }

  public void visit(String key, String next) {
    desk.visit(key, next);
  }

  /** One of these classes is loaded before the agent starts, the other after. */
  public void callTheJdk(boolean loadedEarly) {
    if (loadedEarly) {
      boolean unused = new File("absent").setReadOnly();
    } else {
      new Adler32().reset();
    }
    Work.done();
  }

  public void occupy(String job) {
    desk.occupy(job(job));
  }

  public void queue(String job) {
    callers.put(job, Thread.currentThread());
    desk.queue(job(job));
  }

  public void finish(String job) {
    job(job).complete("finished");
  }

  public void fail(String job) {
    job(job).completeExceptionally(new IOException("paper jam"));
  }

  /** Tells how a wait ended, and whether the thread still knows of an interrupt. */
  public String waitForScarce(String caller) {
    callers.put(caller, Thread.currentThread());
    try {
      desk.scarce();
      return "ran";
    } catch (RejectedExecutionException e) {
      return Thread.interrupted() ? "refused and interrupted" : "refused";
    }
  }

  public Thread.State stateOf(String caller) {
    return callers.containsKey(caller) ? callers.get(caller).getState() : Thread.State.NEW;
  }

  public void interrupt(String caller) {
    callers.get(caller).interrupt();
  }

  /** Tells how the stage that a method returned has ended, if it has. */
  public String later(String method, String job) throws ReflectiveOperationException {
    Object stage = Desk.class.getMethod(method, CompletableFuture.class).invoke(desk, job(job));
    return ((CompletionStage<?>) stage)
        .handle((result, failure) -> failure == null ? result.toString() : "failed with " + failure)
        .toCompletableFuture()
        .getNow("pending");
  }

  /** Asks for a second page in the callback of the first. */
  public String readOn(String method) {
    Function<CompletableFuture<String>, CompletionStage<String>> fetch =
        method.equals("page")
            ? desk::page
            : method.equals("freePage") ? desk::freePage : desk::patientPage;
    CompletableFuture<String> first = new CompletableFuture<>();
    CompletionStage<String> both =
        fetch
            .apply(first)
            .thenCompose(page -> fetch.apply(CompletableFuture.completedFuture(page + " and two")));
    first.complete("one");
    return both.toCompletableFuture().join();
  }

  public void collectGarbage() {
    System.gc();
  }

  /** Eight threads call with every key in turn. Gives the calls that ran, for each key. */
  public String contend(boolean widely, int keys) throws Exception {
    AtomicIntegerArray ran = new AtomicIntegerArray(keys);
    CyclicBarrier start = new CyclicBarrier(8);
    Callable<Void> caller =
        () -> {
          start.await();
          for (int call = 0; call < 20_000; call++) {
            int key = call % keys;
            if (runs(widely ? () -> desk.contendedWidely(key) : () -> desk.contended(key))) {
              ran.incrementAndGet(key);
            }
          }
          return null;
        };
    ExecutorService threads = Executors.newFixedThreadPool(8);
    List<Future<Void>> callsMade = threads.invokeAll(Collections.nCopies(8, caller));
    threads.shutdown();
    for (Future<Void> calls : callsMade) {
      calls.get();
    }
    return ran.toString();
  }

  /** Calls once with each of so many new keys. */
  public void flood(int keys) {
    for (int key = 0; key < keys; key++) {
      desk.byText("visitor-" + key);
    }
  }

  private static boolean runs(Runnable call) {
    try {
      call.run();
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  private CompletableFuture<String> job(String name) {
    return jobs.computeIfAbsent(name, unused -> new CompletableFuture<>());
  }

  private static Method find(Class<?> type, String wanted) throws NoSuchMethodException {
    List<Method> methods = new ArrayList<>(Arrays.asList(type.getDeclaredMethods()));
    methods.addAll(Arrays.asList(type.getMethods()));
    for (Method method : methods) {
      String parameters =
          Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).collect(joining(" "));
      if (wanted.equals(method.getName() + "(" + parameters + ")")) {
        return method;
      }
    }
    throw new NoSuchMethodException(wanted);
  }

  private static void invoke(Method method, Object target, Object... arguments) throws Throwable {
    try {
      method.setAccessible(true);
      method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
