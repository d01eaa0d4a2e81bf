package dev.ratelimit.method;

import dev.ratelimit.harness.Rules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which methods a signature names. */
interface SignatureCases extends Calling {
  /** The first two methods share one permit; the third is not matched. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          Forms.overloaded(),            Forms.overloaded(String),     Forms.overloadedToo()
          Forms.exact(String int),       Forms.exact(String int),      Forms.exact(String long)
          Forms.open(String),            Forms.open(String int long),  Forms.open(int)
          Forms.bare(),                  Forms.bare(),                 Forms.bare(int)
          Forms.qualified(List int[]),   Forms.qualified(List int[]),  Forms.qualified(List int)
          Forms.printInvoice(),          Forms.printLabel(),           Forms.reprint()
          Forms$OrderDao.save(),         Forms$UserDao.save(),         Forms$DaoCache.save()
          Forms.hashed(),                Forms.referenced(),           Forms.exact(String)
          Forms.audit(),                 Forms.forecast(),             Forms.reprint()
          Forms.archive(),               Forms.archive(),              Forms.reprint()
          Forms.shared(),                Forms.shared(),               Forms.reprint()
          Forms.hidden(),                Forms.locked(),               Forms.reprint()
          Family$YearlySalesReport.render(), Family$Report.render(),   Family$Poster.render()
          Family$SalesReport.stamp(),    Family$SalesReport.stamp(),   Family$Report.stamp()
          Family$Mail.send(),            Family$Fax.send(),            Forms.reprint()
          Family$Mail.ping(),            Family$Fax.ping(),            Forms.reprint()
          """)
  @Rules(
      """
      overloads { method = "com.acme.office.Forms.overloaded", limit = 1/h }
      exact { method = "com.acme.office.Forms.exact(String, int)", limit = 1/h }
      open { method = "com.acme.office.Forms.open(String, ..)", limit = 1/h }
      bare { method = "com.acme.office.Forms.bare()", limit = 1/h }
      qualified { method = "com.acme.office.Forms.qualified(java.util.List, int[])", limit = 1/h }
      any-method { method = "com.acme.office.Forms.print*", limit = 1/h }
      any-class { method = "com.acme.office.*Dao.save", limit = 1/h }
      separators {
        method = ["com.acme.office.Forms#hashed", "com.acme.office.Forms::referenced"], limit = 1/h
      }
      annotated { method = "@com.acme.office.Forms$Costly", limit = 1/h }
      annotated-in-class-file { method = "@com.acme.office.Forms$Slow", limit = 1/h }
      static { method = "com.acme.office.Forms.shared", limit = 1/h }
      modifiers {
        method = ["com.acme.office.Forms.hidden", "com.acme.office.Forms.locked"], limit = 1/h
      }
      overriding { method = "com.acme.office.Family$Report.render", limit = 1/h }
      subclass-only { method = "com.acme.office.Family.SalesReport.stamp", limit = 1/h }
      implementing { method = "com.acme.office.Family$Sender.send", limit = 1/h }
      default-method { method = "com.acme.office.Family$Sender.ping", limit = 1/h }
      """)
  default void aSignatureMatchesItsMethodsAndNoOthers(String first, String second, String other) {
    runs("call", first);
    isRefused("call", second);
    runs("call", other);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Family$SalesReport.sign()", "Family$Tree.walk()"})
  @Rules(
      """
      super-call { method = "com.acme.office.Family$Report.sign", limit = 2/h }
      recursion { method = "com.acme.office.Family$Tree.walk", limit = 2/h, concurrency = 1 }
      """)
  default void superCallsAndRecursionAreChargedOnce(String method) {
    runs("call", method);
    runs("call", method);
    isRefused("call", method);
  }

  @Test
  @Rules("generic { method = \"com.acme.office.Family$Handler.handle\", limit = 2/h }")
  default void aGenericMethodIsChargedOnceWithOrWithoutItsBridge() {
    runs("call", "Family$TextHandler.handle(Object)");
    runs("call", "Family$TextHandler.handle(String)");
    isRefused("call", "Family$TextHandler.handle(Object)");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Rules(
      """
      early-jdk { method = "java.io.File.setReadOnly", limit = 1/h }
      late-jdk { method = "java.util.zip.Adler32.reset", limit = 1/h }
      """)
  default void methodsOfTheJdkAreLimited(boolean loadedBeforeTheAgent) {
    runs("callTheJdk", loadedBeforeTheAgent);
    isRefused("callTheJdk", loadedBeforeTheAgent);
  }
}
