package io.eddy.openssl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.handler.ssl.OpenSsl;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has the C compiler check every function, constant, offset and callback against the headers. */
class BindingsTest {
  private final StringBuilder source = new StringBuilder();

  @SuppressWarnings("AnnotateFormatMethod")
  private void demand(String format, Object... values) {
    source.append("_Static_assert(%1$s, \"%1$s\");\n".formatted(format.formatted(values)));
  }

  @Test
  void theyMatchTheHeaders(@TempDir Path folder) throws Exception {
    assertThat(OpenSsl.unavailabilityCause()).isNull();
    String library = System.getProperty("io.eddy.openssl.library");
    Path headers =
        library == null ? Path.of("/usr/include") : Path.of(library).resolveSibling("../include");
    Net.require(Files.exists(headers.resolve("openssl/ssl.h")), "OpenSSL's headers are installed");
    source.append(
        "#include <stddef.h>\n#include <openssl/core.h>\n#include <openssl/core_names.h>\n");
    source.append(
        "#include <openssl/err.h>\n#include <openssl/rand.h>\n#include <openssl/ssl.h>\n");

    for (Libssl function : Libssl.values()) {
      String arguments = String.join(", ", Collections.nCopies(function.parameters, "0"));
      String call = "(" + function + ")(" + arguments + ")";
      boolean isVoid = function.returns == Libssl.Returns.VOID;
      demand("__builtin_types_compatible_p(__typeof__(%s), void) == %d", call, isVoid ? 1 : 0);
      if (!isVoid) demand("sizeof(%s) == %d", call, function.returns == Libssl.Returns.INT ? 4 : 8);
    }
    for (Field constant : Constants.class.getDeclaredFields())
      demand("(%s) == %d", constant.getName(), constant.getInt(null));
    Map.of(
            "offsetof(BUF_MEM, length)", NativeSsl.BUF_MEM_LENGTH,
            "offsetof(BUF_MEM, data)", NativeSsl.BUF_MEM_DATA,
            "offsetof(BUF_MEM, max)", NativeSsl.BUF_MEM_MAX,
            "offsetof(BUF_MEM, flags)", NativeSsl.BUF_MEM_FLAGS,
            "sizeof(BUF_MEM)", NativeSsl.BUF_MEM_SIZE,
            "offsetof(OSSL_PARAM, key)", TicketKeys.PARAM_KEY,
            "offsetof(OSSL_PARAM, data_type)", TicketKeys.PARAM_DATA_TYPE,
            "offsetof(OSSL_PARAM, data)", TicketKeys.PARAM_DATA,
            "offsetof(OSSL_PARAM, data_size)", TicketKeys.PARAM_DATA_SIZE,
            "sizeof(OSSL_PARAM)", TicketKeys.PARAM_SIZE)
        .forEach((expression, value) -> demand("%s == %d", expression, value));
    // The parameters in the order in which Callback reads them.
    source.append(
        """
        int certificate(SSL *, void *);
        int hello(SSL *, int *, void *);
        int verify(X509_STORE_CTX *, void *);
        int protocol(SSL *, const unsigned char **, unsigned char *, const unsigned char *, unsigned, void *);
        int key(SSL *, unsigned char *, unsigned char *, EVP_CIPHER_CTX *, EVP_MAC_CTX *, int);
        int ticket(SSL *, SSL_SESSION *, const unsigned char *, size_t, SSL_TICKET_STATUS, void *);
        void callbacks(SSL_CTX *context) {
          SSL_CTX_set_client_hello_cb(context, hello, 0);
          SSL_CTX_set_cert_cb(context, certificate, 0);
          SSL_CTX_set_cert_verify_callback(context, verify, 0);
          SSL_CTX_set_alpn_select_cb(context, protocol, 0);
          SSL_CTX_set_tlsext_ticket_key_evp_cb(context, key);
          SSL_CTX_set_session_ticket_cb(context, 0, ticket, 0);
        }
        """);
    Path file = Files.writeString(folder.resolve("bindings.c"), source);
    assertThat(Programs.run("gcc", "-fsyntax-only", "-Werror", "-I" + headers, file.toString()))
        .isEmpty();
  }
}
