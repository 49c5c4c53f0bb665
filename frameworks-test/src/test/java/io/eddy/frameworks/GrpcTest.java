package io.eddy.frameworks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class GrpcTest {
  private static final class Bytes implements MethodDescriptor.Marshaller<byte[]> {
    @Override
    public InputStream stream(byte[] value) {
      return new ByteArrayInputStream(value);
    }

    @Override
    public byte[] parse(InputStream stream) {
      try {
        return stream.readAllBytes();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  private static MethodDescriptor<byte[], byte[]> method(
      String name, MethodDescriptor.MethodType type) {
    return MethodDescriptor.newBuilder(new Bytes(), new Bytes())
        .setFullMethodName("test/" + name)
        .setType(type)
        .build();
  }

  @Test
  void servesBesideAStalledCallAndShutsDown() throws Exception {
    var echo = method("echo", MethodDescriptor.MethodType.UNARY);
    var flood = method("flood", MethodDescriptor.MethodType.SERVER_STREAMING);
    var loop = new CompletableFuture<Thread>();
    var ready = new CompletableFuture<Boolean>();
    var cancelled = new CompletableFuture<Void>();
    var service =
        ServerServiceDefinition.builder("test")
            .addMethod(
                echo,
                ServerCalls.asyncUnaryCall((request, reply) -> {
                  loop.complete(Bridged.loopThread());
                  reply.onNext(request);
                  reply.onCompleted();
                }))
            .addMethod(
                flood,
                ServerCalls.asyncServerStreamingCall((_, observer) -> {
                  var replies = (ServerCallStreamObserver<byte[]>) observer;
                  replies.setOnCancelHandler(() -> cancelled.complete(null));
                  for (int i = 0; i < 16; i++) replies.onNext(Bridged.LARGE);
                  ready.complete(replies.isReady());
                }))
            .build();
    var server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral(Bridged.HOST), 0))
            .directExecutor()
            .addService(service)
            .build()
            .start();
    var channel =
        NettyChannelBuilder.forAddress(
                new InetSocketAddress(InetAddress.ofLiteral(Bridged.HOST), server.getPort()))
            .usePlaintext()
            .build();
    try {
      var stalled = channel.newCall(flood, CallOptions.DEFAULT);
      stalled.start(new ClientCall.Listener<>() {}, new Metadata());
      stalled.sendMessage(new byte[1]);
      stalled.halfClose();
      assertThat(ready.get()).isFalse();
      assertThat(ClientCalls.blockingUnaryCall(channel, echo, CallOptions.DEFAULT, Bridged.LARGE))
          .isEqualTo(Bridged.LARGE);
      stalled.cancel("enough", null);
      cancelled.get();
      assertThat(channel.shutdown().awaitTermination(60, SECONDS)).isTrue();
      assertThat(server.shutdown().awaitTermination(60, SECONDS)).isTrue();
    } finally {
      channel.shutdownNow();
      server.shutdownNow();
    }
    Bridged.awaitEnd(loop);
  }
}
