package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.util.AsciiString;
import io.netty.util.CharsetUtil;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jctools.queues.MpscArrayQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
  private static final URL BRIDGE = placeOf(ClassPath.class);

  @TempDir Path folder;

  @Test
  void nettysOwnJarIsNamedByEveryClassThatIsUsed() throws Exception {
    URL netty = jar("netty-codec-http.jar", "io/netty/handler/codec/http/HttpRequest.class");
    try (var loader = loader(netty, BRIDGE)) {
      for (Class<?> type : List.of(Unpooled.class, AsciiString.class, Bootstrap.class)) {
        assertThatThrownBy(() -> Class.forName(type.getName(), true, loader))
            .isExactlyInstanceOf(LinkageError.class)
            .hasMessageContainingAll(netty.toString(), "Exclude them");
      }
    }
  }

  @Test
  void aProgramCanAskEvenIfNettyHidesAllOfTheBridge() throws Exception {
    URL netty = jar("netty-all.jar", "io/netty/buffer/ByteBuf.class");
    try (var loader = loader(netty, BRIDGE)) {
      Method check = loader.loadClass(ClassPath.class.getName()).getMethod("check");
      assertThatThrownBy(() -> check.invoke(null))
          .cause()
          .isExactlyInstanceOf(LinkageError.class)
          .hasMessageContaining(netty.toString());
    }
  }

  @Test
  void protocolJarsAreWelcome() throws Exception {
    assertStarts(
        BRIDGE,
        jar("netty-codec-mqtt.jar", "io/netty/handler/codec/mqtt/MqttDecoder.class"),
        jar("netty-codec-compression.jar", "io/netty/handler/codec/compression/ZlibDecoder.class"));
  }

  @Test
  void aSecondCopyOfTheBridgeIsNoConflict() throws Exception {
    assertStarts(
        BRIDGE,
        jar("copy.jar", "io/netty/buffer/ByteBuf.class", "io/netty/bridge/ClassPath.class"));
  }

  @Test
  void everyClassPassesTheVerifierAndNamesNoneOfEddys() throws Exception {
    Path root = Path.of(BRIDGE.toURI());
    try (Stream<Path> files = Files.walk(root.resolve("io/netty"))) {
      List<Path> classes = files.filter(Files::isRegularFile).toList();
      assertThat(classes).hasSizeGreaterThan(500);
      for (Path file : classes) {
        assertThat(
                new String(Files.readAllBytes(file), CharsetUtil.ISO_8859_1).contains("io/eddy/"))
            .as("%s", file)
            .isFalse();
        String name =
            root.relativize(file).toString().replace(File.separatorChar, '.').replace(".class", "");
        // Listing the methods links the class, which verifies it.
        var _ = Class.forName(name, false, getClass().getClassLoader()).getDeclaredMethods();
      }
    }
  }

  private static void assertStarts(URL... places) throws Exception {
    try (var loader = loader(places)) {
      assertThat(Class.forName(Unpooled.class.getName(), true, loader).getClassLoader())
          .isSameAs(loader);
    }
  }

  private static URLClassLoader loader(URL... places) {
    URL[] all =
        Stream.concat(Stream.of(places), Stream.of(placeOf(MpscArrayQueue.class)))
            .toArray(URL[]::new);
    return new URLClassLoader(all, ClassLoader.getPlatformClassLoader());
  }

  private static URL placeOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private URL jar(String name, String... entries) throws IOException {
    Path jar = folder.resolve(name);
    try (var out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String entry : entries) out.putNextEntry(new ZipEntry(entry));
    }
    return jar.toUri().toURL();
  }
}
