package io.eddy.bridge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Refuses to run beside the jars that the bridge replaces. */
public final class ClassPath {
  // A class from each of those jars. The names are relocated with the rest of the bridge.
  private static final List<String> WITNESSES =
      List.of(
          "io/eddy/util/AsciiString.class",
          "io/eddy/buffer/ByteBuf.class",
          "io/eddy/resolver/NameResolver.class",
          "io/eddy/channel/Channel.class",
          "io/eddy/channel/unix/DomainSocketAddress.class",
          "io/eddy/channel/epoll/Epoll.class",
          "io/eddy/channel/uring/IoUring.class",
          "io/eddy/channel/kqueue/KQueue.class",
          "io/eddy/handler/codec/ByteToMessageDecoder.class",
          "io/eddy/handler/ssl/SslHandler.class",
          "io/eddy/handler/codec/http/HttpRequest.class",
          "io/eddy/handler/codec/http2/Http2Frame.class");
  private static final String SELF = "io/eddy/bridge/ClassPath.class";
  private static final @Nullable String CONFLICT = conflict(ClassPath.class.getClassLoader());

  private ClassPath() {}

  /**
   * Called as each public class of the bridge is initialized, on whatever thread does that.
   *
   * @throws LinkageError if Netty's own classes are visible too
   */
  public static void check() {
    if (CONFLICT != null) throw new LinkageError(CONFLICT);
  }

  private static @Nullable String conflict(ClassLoader loader) {
    Set<String> others = new TreeSet<>();
    for (String witness : WITNESSES) others.addAll(placesOf(witness, loader));
    others.removeAll(placesOf(SELF, loader));
    if (others.isEmpty()) return null;
    return "eddy-netty replaces Netty's own jars, but these are on the class path too: "
        + String.join(", ", others)
        + ". Exclude them from the dependency that brings them in"
        + " (mvn dependency:tree -Dincludes=io.netty shows which), or remove eddy-netty.";
  }

  private static Set<String> placesOf(String resource, ClassLoader loader) {
    Set<String> places = new TreeSet<>();
    try {
      for (URL url : Collections.list(loader.getResources(resource))) {
        String place = url.toString().replace(resource, "");
        if (place.endsWith("!/")) place = place.substring("jar:".length(), place.length() - 2);
        places.add(place);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return places;
  }
}
