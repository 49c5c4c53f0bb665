package io.eddy.benchmarks.tls;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.handler.ssl.ClientAuth;
import io.eddy.handler.ssl.OpenSslContextOption;
import io.eddy.handler.ssl.OpenSslSessionContext;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import io.eddy.handler.ssl.SslHandler;
import io.eddy.handler.ssl.SslProvider;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509TrustManager;

/** One way for a handshake to go: how its two ends are set up, and how it must end. */
record Scenario(String name, Outcome expected, End client, End server) {
  enum Outcome {
    FULL,
    RESUMED,
    FAILED
  }

  /** Adds one end's TLS to a new channel. */
  interface End {
    void secure(Channel channel);

    /** The same, with a handler that spoils what this end sends. */
    default End through(Supplier<ChannelHandler> fault) {
      return channel -> {
        channel.pipeline().addLast(fault.get());
        secure(channel);
      };
    }
  }

  static List<Scenario> all() throws CertificateException, SSLException {
    var own = new SelfSignedCertificate("localhost", "EC", 256);
    var other = new SelfSignedCertificate("stranger", "EC", 256);
    var all = new ArrayList<Scenario>();
    for (String protocol : List.of("TLSv1.3", "TLSv1.2")) all.addAll(on(protocol, own, other));
    all.add(new Scenario("plain text", Outcome.FAILED, _ -> {}, end(server(own), false)));
    return all;
  }

  private static List<Scenario> on(
      String protocol, SelfSignedCertificate own, SelfSignedCertificate other) throws SSLException {
    Supplier<SslContextBuilder> clients =
        () ->
            SslContextBuilder.forClient()
                .protocols(protocol)
                .trustManager(own.cert())
                .keyManager(own.key(), own.cert());
    Supplier<SslContextBuilder> mutuals = () -> server(own).clientAuth(ClientAuth.REQUIRE);
    End client = end(clients.get(), false);
    End server = end(server(own), false);
    End mutual = end(mutuals.get().trustManager(own.cert()), false);
    End distrustfulClient = end(clients.get().trustManager(other.cert()), false);
    End distrustfulServer = end(mutuals.get().trustManager(other.cert()), false);
    End throwingClient = end(clients.get().trustManager(new ThrowingTrust()), false);
    End throwingServer = end(mutuals.get().trustManager(new ThrowingTrust()), false);
    var random = new Random(1);
    Supplier<ChannelHandler> damage = () -> new WireFault.Damage(random);
    Supplier<ChannelHandler> cutOff = () -> new WireFault.CutOff(random);
    return List.of(
        new Scenario(protocol + " full", Outcome.FULL, client, server),
        new Scenario(protocol + " resumed", Outcome.RESUMED, end(clients.get(), true), server),
        new Scenario(protocol + " mutual", Outcome.FULL, client, mutual),
        new Scenario(
            protocol + " mutual, resumed", Outcome.RESUMED, end(clients.get(), true), mutual),
        broken(protocol + " client's bytes damaged", client.through(damage), server),
        broken(protocol + " server's bytes damaged", client, server.through(damage)),
        broken(protocol + " client cut off", client.through(cutOff), server),
        broken(protocol + " server cut off", client, server.through(cutOff)),
        broken(protocol + " untrusted server", distrustfulClient, server),
        broken(protocol + " untrusted client", client, distrustfulServer),
        broken(protocol + " client's trust manager throws", throwingClient, server),
        broken(protocol + " server's trust manager throws", client, throwingServer));
  }

  private static Scenario broken(String name, End client, End server) {
    return new Scenario(name, Outcome.FAILED, client, server);
  }

  private static SslContextBuilder server(SelfSignedCertificate keys) {
    return SslContextBuilder.forServer(keys.key(), keys.cert());
  }

  private static End end(SslContextBuilder builder, boolean offersSessions) throws SSLException {
    // TLS 1.2 accepts a certificate only if its curve is listed too.
    builder.option(OpenSslContextOption.GROUPS, new String[] {"x25519", "secp256r1"});
    SslContext context = builder.sslProvider(SslProvider.OPENSSL).build();
    if (context.isClient()) {
      ((OpenSslSessionContext) context.sessionContext()).setSessionCacheEnabled(offersSessions);
    }
    return channel -> {
      SslHandler tls =
          context.isClient()
              ? context.newHandler(channel.alloc(), "localhost", 443)
              : context.newHandler(channel.alloc());
      // A handshake that hangs must fail the soak, and not pass for one that was refused.
      tls.setHandshakeTimeoutMillis(0);
      channel.pipeline().addLast(tls);
    };
  }

  private static final class ThrowingTrust implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) {
      throw new IllegalStateException("A fault in the trust manager");
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {
      checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
