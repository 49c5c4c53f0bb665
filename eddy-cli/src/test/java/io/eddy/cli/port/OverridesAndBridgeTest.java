package io.eddy.cli.port;

import static java.lang.classfile.ClassFile.ACC_ABSTRACT;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class OverridesAndBridgeTest {
  private static final String OBJECT = "java.lang.Object";
  private static final String ADAPTER = "io.netty.channel.ChannelInboundHandlerAdapter";

  @TempDir Path app;
  @TempDir Path netty;
  @TempDir Path bridge;
  private String output;

  @Test
  void anOverrideOfAMethodThatEddyLacksIsReported() throws IOException {
    write(netty, ADAPTER, OBJECT, "hook()V");
    write(app, "Handler", ADAPTER, "hook()V");
    assertThat(port(app, netty)).isEqualTo(1);
    assertThat(output).contains(ADAPTER + ".hook(): void is missing, so its override is never");
    assertThat(port(app)).isZero();
    assertThat(output).contains("Some overrides went unchecked");
  }

  @Test
  void liveOverridesOverloadsAndNewMethodsAreNotReported() throws IOException {
    write(netty, ADAPTER, OBJECT, "hook()V", "isSharable()Z");
    write(app, "Handler", ADAPTER, "hook(I)V", "isSharable()Z", "own()V");
    assertThat(port(app, netty)).isZero();
    assertThat(output).doesNotContain("unchecked");
  }

  @Test
  void theBridgeAndTheProtocolJarsStandInForNetty() throws IOException {
    write(bridge, "io.netty.bridge.ClassPath", OBJECT);
    write(bridge, "io.netty.util.Recycler", OBJECT);
    write(netty, "io.netty.handler.codec.mqtt.MqttMessage", OBJECT);
    write(netty, "io.netty.channel.oio.OioEventLoopGroup", OBJECT);
    write(app, "Pool", "io.netty.util.Recycler");
    write(app, "Message", "io.netty.handler.codec.mqtt.MqttMessage");
    assertThat(port(app, netty)).isEqualTo(1);
    assertThat(port("--bridge", bridge, app, netty)).as(output).isZero();
    write(app, "Group", "io.netty.channel.oio.OioEventLoopGroup");
    assertThat(port("--bridge", bridge, app, netty)).isEqualTo(1);
    assertThat(output).contains("OioEventLoopGroup is missing", "1 problem.");
    assertThat(port("--bridge", netty, app)).isEqualTo(2);
    assertThat(output).contains("must be the jar of eddy-netty");
  }

  private static void write(Path folder, String name, String parent, String... methods)
      throws IOException {
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(name),
                type -> {
                  type.withFlags(ACC_PUBLIC | ACC_ABSTRACT).withSuperclass(ClassDesc.of(parent));
                  for (String method : methods) {
                    int split = method.indexOf('(');
                    var descriptor = MethodTypeDesc.ofDescriptor(method.substring(split));
                    type.withMethod(
                        method.substring(0, split), descriptor, ACC_PUBLIC | ACC_ABSTRACT, _ -> {});
                  }
                });
    Files.write(folder.resolve(name + ".class"), bytes);
  }

  private int port(Object... arguments) {
    var text = new StringWriter();
    var writer = new PrintWriter(text, true);
    var command = new CommandLine(new PortCommand()).setOut(writer).setErr(writer);
    int exitCode =
        command.execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    output = text.toString();
    return exitCode;
  }
}
