package io.eddy.handler.codec.http.internal;

import io.eddy.bridge.build.AddsTo;
import io.eddy.bridge.build.Replaces;
import io.eddy.channel.ChannelHandler;
import io.eddy.handler.codec.compression.BrotliOptions;
import io.eddy.handler.codec.compression.internal.OptionalCodecs;
import java.util.stream.Stream;

/**
 * Takes Netty's own {@link BrotliOptions}, as it must if their jar comes first on the class path.
 */
@AddsTo(ContentCodings.class)
final class ContentCodingsAdditions {
  private ContentCodingsAdditions() {}

  @Replaces
  static ChannelHandler brotliEncoder(BrotliOptions options) throws ReflectiveOperationException {
    boolean nettys =
        Stream.of(BrotliOptions.class.getMethods())
            .anyMatch(method -> method.getName().equals("parameters"));
    if (!nettys) return ownBrotliEncoder(options);
    Object parameters = BrotliOptions.class.getMethod("parameters").invoke(options);
    return (ChannelHandler)
        OptionalCodecs.codec("BrotliEncoder")
            .getConstructor(parameters.getClass())
            .newInstance(parameters);
  }

  private static native ChannelHandler ownBrotliEncoder(BrotliOptions options)
      throws ReflectiveOperationException;
}
