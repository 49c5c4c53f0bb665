package io.eddy.cli;

import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.ChannelOption;
import io.eddy.handler.ssl.SslContext;
import io.eddy.handler.ssl.SslContextBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "serve", description = "Serve a directory's files over HTTP or HTTPS.")
final class ServeCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Spec @Nullable CommandSpec spec;
  @Mixin final ServerOptions server = new ServerOptions();

  @Parameters(paramLabel = "DIR", description = "Nothing outside it is served, nor any dot file.")
  Path directory = Path.of(".");

  @Option(names = "--tls-cert", paramLabel = "PEM", description = "The certificate chain.")
  @Nullable File certificate;

  @Option(names = "--tls-key", paramLabel = "PEM", description = "The certificate's private key.")
  @Nullable File key;

  @Override
  public Integer call() throws IOException {
    if (!Files.isDirectory(directory)) throw new IOException(directory + " is not a directory");
    server.serve(requireNonNull(spec), bootstrap(new Site(directory), tls(), PATIENCE));
    return 0;
  }

  private @Nullable SslContext tls() throws IOException {
    if (certificate == null && key == null) return null;
    if (certificate == null || key == null)
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "--tls-cert and --tls-key go together");
    try {
      return SslContextBuilder.forServer(certificate, key)
          .applicationProtocolConfig(Protocols.ALPN)
          .build();
    } catch (IllegalArgumentException unusable) {
      throw new IOException(unusable.getMessage(), unusable);
    }
  }

  static ServerBootstrap bootstrap(Site site, @Nullable SslContext tls, Duration patience) {
    return new ServerBootstrap()
        .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
        .childHandler(new Protocols(site, tls, patience)::welcome);
  }
}
