package io.eddy.frameworks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.CallOptions;
import io.grpc.Context;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A gRPC server and client that know nothing of Eddy or of simulations. They use gRPC's default
 * loops, executors, timers and name resolver, and they block, sleep and draw random numbers.
 */
final class GrpcCounter {
  private static final int PORT = 50051;

  private static final MethodDescriptor<String, String> NEXT =
      MethodDescriptor.newBuilder(new Text(), new Text())
          .setFullMethodName("counter/next")
          .setType(MethodDescriptor.MethodType.UNARY)
          .build();

  private GrpcCounter() {}

  private static final class Text implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String value) {
      return new ByteArrayInputStream(value.getBytes(UTF_8));
    }

    @Override
    public String parse(InputStream stream) {
      try {
        return new String(stream.readAllBytes(), UTF_8);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  /** Takes the files of its certificate and its key. It refuses a third of all attempts. */
  static final class Server {
    private static final AtomicInteger COUNT = new AtomicInteger();

    public static void main(String[] args) throws Exception {
      Grpc.newServerBuilderForPort(
              PORT, TlsServerCredentials.create(new File(args[0]), new File(args[1])))
          .addService(
              ServerServiceDefinition.builder("counter")
                  .addMethod(NEXT, ServerCalls.asyncUnaryCall(Server::next))
                  .build())
          .build()
          .start()
          .awaitTermination();
    }

    private static void next(String request, StreamObserver<String> reply) {
      try {
        Thread.sleep(ThreadLocalRandom.current().nextInt(100));
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
      if (Context.current().isCancelled()) return;
      if (ThreadLocalRandom.current().nextInt(3) == 0) {
        System.out.println("refused " + request);
        reply.onError(Status.UNAVAILABLE.asRuntimeException());
        return;
      }
      reply.onNext(Integer.toString(COUNT.incrementAndGet()));
      reply.onCompleted();
    }
  }

  /** Takes the server's name and the file of its certificate. It calls once a second, for ever. */
  static final class Client {
    private static final Map<String, ?> RETRIES =
        Map.of(
            "maxAttempts",
            4.0,
            "initialBackoff",
            "0.1s",
            "maxBackoff",
            "1s",
            "backoffMultiplier",
            2.0,
            "retryableStatusCodes",
            List.of("UNAVAILABLE"));

    public static void main(String[] args) throws Exception {
      Map<String, ?> method = Map.of("name", List.of(Map.of()), "retryPolicy", RETRIES);
      ManagedChannel channel =
          Grpc.newChannelBuilder(
                  args[0] + ":" + PORT,
                  TlsChannelCredentials.newBuilder().trustManager(new File(args[1])).build())
              .defaultServiceConfig(Map.of("methodConfig", List.of(method)))
              .keepAliveTime(5 * 60, SECONDS)
              .build();
      for (int call = 1; ; call++) {
        try {
          CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(2, SECONDS);
          String count = ClientCalls.blockingUnaryCall(channel, NEXT, options, "call " + call);
          System.out.println("call " + call + " OK " + count);
        } catch (StatusRuntimeException failure) {
          System.out.println("call " + call + " " + failure.getStatus().getCode());
        }
        Thread.sleep(1000);
      }
    }
  }
}
