package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.util.NetUtil;
import io.netty.util.Recycler;
import io.netty.util.Version;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.netty.util.internal.BoundedInputStream;
import io.netty.util.internal.MathUtil;
import io.netty.util.internal.ObjectUtil;
import io.netty.util.internal.PlatformDependent;
import io.netty.util.internal.StringUtil;
import io.netty.util.internal.SystemPropertyUtil;
import io.netty.util.internal.TypeParameterMatcher;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HelpersTest {
  @Test
  void theVersionIsOneThatFrameworksAccept() {
    Version common = Version.identify().get("netty-common");
    assertThat(common.artifactVersion()).matches("4\\.2\\.\\d+\\.Final");
    assertThat(common.repositoryStatus()).isEqualTo("eddy");
    assertThat(common.buildTimeMillis()).isZero();
  }

  @Test
  void aPrimitiveKeyAndItsBoxAreTheSameKey() {
    IntObjectMap<String> map = new IntObjectHashMap<>();
    map.put(1000, "a");
    map.put(Integer.valueOf(1000), "b");
    map.entries().forEach(entry -> entry.setValue(entry.value() + entry.key()));
    assertThat(map.remove(1000)).isEqualTo("b1000");
    assertThat(map.isEmpty()).isTrue();
  }

  @Test
  void aRecycledObjectIsNeverHandedOutAgain() {
    record Pooled(Recycler.Handle<Pooled> handle) {}
    var recycler =
        new Recycler<Pooled>() {
          @Override
          protected Pooled newObject(Handle<Pooled> handle) {
            return new Pooled(handle);
          }
        };
    Pooled first = recycler.get();
    first.handle().recycle(first);
    assertThat(recycler.get()).isNotSameAs(first);
  }

  @Test
  void aBoundedQueueRefusesMore() {
    Queue<Integer> queue = PlatformDependent.newMpscQueue(4, 16);
    assertThat(IntStream.range(0, 100).filter(queue::offer).count()).isEqualTo(16);
  }

  @Test
  void aBoundedStreamMayBeAsLongAsItsLimit() throws IOException {
    assertThat(new BoundedInputStream(new ByteArrayInputStream(new byte[5]), 5).readAllBytes())
        .hasSize(5);
    assertThatThrownBy(
            new BoundedInputStream(new ByteArrayInputStream(new byte[6]), 5)::readAllBytes)
        .hasMessageContaining("5 bytes");
  }

  @Test
  void hexLosesLeadingZerosButNotTheLast() {
    assertThat(StringUtil.toHexString(new byte[] {0, 1, 2})).isEqualTo("102");
    assertThat(StringUtil.toHexString(new byte[2])).isEqualTo("0");
    assertThat(StringUtil.toHexStringPadded(new byte[] {0, -1})).isEqualTo("00ff");
  }

  @Test
  void powersOfTwoRoundUp() {
    assertThat(
            IntStream.of(-1, 0, 1, 2, 3, 64, 65, Integer.MAX_VALUE)
                .map(MathUtil::safeFindNextPositivePowerOfTwo))
        .containsExactly(1, 1, 1, 2, 4, 64, 128, 1 << 30);
  }

  @Test
  void aMatcherFindsASubclasssTypeArgument() {
    var handler =
        new SimpleChannelInboundHandler<String>() {
          @Override
          protected void channelRead0(ChannelHandlerContext ctx, String message) {}
        };
    var matcher = TypeParameterMatcher.find(handler, SimpleChannelInboundHandler.class, "I");
    assertThat(List.of(matcher.match("text"), matcher.match(1))).containsExactly(true, false);
  }

  @Test
  void aMalformedPropertyGivesTheFallback() {
    assertThat(SystemPropertyUtil.getInt("java.home", 4)).isEqualTo(4);
    assertThat(SystemPropertyUtil.getInt("java.specification.version", 4))
        .isEqualTo(PlatformDependent.javaVersion());
  }

  @Test
  void checksNameTheArgument() {
    assertThatThrownBy(() -> ObjectUtil.checkPositive(0, "size"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("size");
    assertThat(ObjectUtil.checkNonEmptyAfterTrim(" a ", "name")).isEqualTo("a");
  }

  @Test
  void theLoopbackInterfaceIsAmongAll() {
    assertThat(NetUtil.NETWORK_INTERFACES).contains(NetUtil.LOOPBACK_IF);
  }
}
