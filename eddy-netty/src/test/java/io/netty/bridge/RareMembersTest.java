package io.netty.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.bootstrap.ChannelFactory;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.bootstrap.ServerBootstrapConfig;
import io.netty.buffer.Unpooled;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.ByteProcessor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URI;
import org.junit.jupiter.api.Test;

class RareMembersTest {
  @Test
  void aConfigGivesItsFactoryUnderTheOlderName() throws Throwable {
    var getter =
        MethodHandles.lookup()
            .findVirtual(
                ServerBootstrapConfig.class,
                "channelFactory",
                MethodType.methodType(ChannelFactory.class));
    var bootstrap = new ServerBootstrap();
    assertThat((Object) getter.invoke(bootstrap.config())).isNull();
    bootstrap.channel(NioServerSocketChannel.class);
    assertThat((Object) getter.invoke(bootstrap.config()))
        .isNotNull()
        .isSameAs(bootstrap.config().channelFactory());
  }

  @Test
  void aProcessorFindsItsByte() {
    var processor = new ByteProcessor.IndexOfProcessor((byte) 7);
    assertThat(Unpooled.wrappedBuffer(new byte[] {1, 7, 7}).forEachByte(processor)).isEqualTo(1);
  }

  @Test
  void aUrisSemicolonsMayBeText() {
    var uri = URI.create("/p?a=1;b=2");
    assertThat(new QueryStringDecoder(uri, UTF_8, 9, true).parameters()).containsOnlyKeys("a");
    assertThat(new QueryStringDecoder(uri, UTF_8, 9).parameters()).containsOnlyKeys("a", "b");
  }
}
