package com.acme.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Base64;

/**
 * Lets a test call an application's public methods. A command is a line of stdin, {@code ID METHOD
 * ARGUMENT...}, and runs on a thread of its own. Its answer is a line of stdout. Text is in Base64.
 */
public final class Console {
  /** Starts a line of stdout that holds an answer: {@code ID RETURNED TEXT}. */
  public static final String ANSWER = "@answer ";

  private Console() {}

  /** Serves commands until stdin ends. Parameters may be String, int, long or boolean. */
  public static void serve(Object application) throws IOException {
    answer("0", true, "ready");
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String[] words = line.split(" ", -1);
      Thread thread = new Thread(() -> run(application, words), "command-" + words[0]);
      thread.setDaemon(true);
      thread.start();
    }
  }

  public static String encode(Object text) {
    return Base64.getEncoder().encodeToString(String.valueOf(text).getBytes(UTF_8));
  }

  public static String decode(String word) {
    return new String(Base64.getDecoder().decode(word), UTF_8);
  }

  private static void run(Object application, String[] words) {
    try {
      Method method = find(application, words[1], words.length - 2);
      Object[] arguments = new Object[method.getParameterCount()];
      Arrays.setAll(arguments, i -> parse(decode(words[i + 2]), method.getParameterTypes()[i]));
      answer(words[0], true, method.invoke(application, arguments));
    } catch (InvocationTargetException e) {
      answer(words[0], false, stackTrace(e.getCause()));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      answer(words[0], false, stackTrace(e));
    }
  }

  private static Method find(Object application, String name, int parameters)
      throws NoSuchMethodException {
    for (Method method : application.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new NoSuchMethodException(name + " with " + parameters + " parameters");
  }

  private static Object parse(String text, Class<?> type) {
    if (type == int.class) {
      return Integer.valueOf(text);
    }
    if (type == long.class) {
      return Long.valueOf(text);
    }
    return type == boolean.class ? Boolean.valueOf(text) : text;
  }

  private static String stackTrace(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  private static void answer(String id, boolean returned, Object value) {
    System.out.println(ANSWER + id + " " + returned + " " + encode(value));
  }
}
