package io.eddy.handler.ipfilter;

import static io.eddy.handler.ipfilter.IpFilterRuleType.ACCEPT;
import static io.eddy.handler.ipfilter.IpFilterRuleType.REJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import io.eddy.testkit.Net;
import io.eddy.testkit.OnEveryDriver;
import io.eddy.testkit.Peer;
import io.eddy.testkit.Recorder;
import io.eddy.testkit.TestStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class IpFilterTest extends OnEveryDriver {
  private static InetSocketAddress peer(String literal) {
    return new InetSocketAddress(InetAddress.ofLiteral(literal), 1);
  }

  private SocketAddress echoBehind(ChannelHandler filter) {
    return net.serve(
        net.loop(),
        child ->
            child
                .pipeline()
                .addLast(
                    filter,
                    new ChannelInboundHandlerAdapter() {
                      @Override
                      public void channelRead(ChannelHandlerContext ctx, Object message) {
                        ctx.writeAndFlush(message);
                      }
                    }));
  }

  @Test
  void aRuleMatchesItsSubnetToTheEdgeAndNoOtherVersion() {
    var v4 = new IpSubnetFilterRule("192.168.1.200/25", REJECT);
    assertThat(List.of("192.168.1.128", "192.168.1.255")).allMatch(ip -> v4.matches(peer(ip)));
    assertThat(List.of("192.168.1.127", "192.168.2.128", "::c0a8:1c8"))
        .noneMatch(ip -> v4.matches(peer(ip)));
    var v6 = new IpSubnetFilterRule("fd00::", 64, REJECT);
    assertThat(v6.matches(peer("fd00::ffff:ffff:ffff:ffff"))).isTrue();
    assertThat(List.of("fd00:0:0:1::", "10.0.0.1")).noneMatch(ip -> v6.matches(peer(ip)));
    assertThat(new IpSubnetFilterRule("0.0.0.0/0", REJECT).matches(peer("255.1.2.3"))).isTrue();
    assertThatThrownBy(() -> new IpSubnetFilterRule("10.0.0.0/33", REJECT))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void theSmallestSubnetDecides() {
    var filter =
        new IpSubnetFilter(
            false,
            new IpSubnetFilterRule("10.0.0.0/8", ACCEPT),
            new IpSubnetFilterRule("10.1.0.0/16", REJECT),
            new IpSubnetFilterRule("fd00::/64", ACCEPT));
    assertThat(List.of("10.0.0.1", "10.2.0.0", "fd00::1"))
        .allMatch(ip -> filter.accept(null, peer(ip)));
    assertThat(List.of("10.1.0.1", "11.0.0.0", "::1"))
        .noneMatch(ip -> filter.accept(null, peer(ip)));
  }

  @Test
  void theFirstRuleThatMatchesDecides() throws IOException {
    InetAddress loopback = net.anyPort().getAddress();
    var accept = new IpSubnetFilterRule(loopback, 8, ACCEPT);
    var reject = new IpSubnetFilterRule(loopback, 32, REJECT);
    net.dial(echoBehind(new RuleBasedIpFilter(accept, reject))).roundTrip(10);
    assertThat(net.dial(echoBehind(new RuleBasedIpFilter(reject, accept))).receiveToEnd()).isZero();
  }

  @Test
  void noInputPassesWhileARejectionWaitsForItsReply() throws Exception {
    var reply = new CompletableFuture<ChannelPromise>();
    var arrived = new AtomicBoolean();
    var recorder = new Recorder();
    var filter =
        new RuleBasedIpFilter(false) {
          @Override
          protected ChannelFuture channelRejected(
              ChannelHandlerContext ctx, InetSocketAddress peer) {
            reply.complete(ctx.newPromise());
            return reply.join();
          }
        };
    var front =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void channelRead(ChannelHandlerContext ctx, Object message) {
            ctx.fireChannelRead(message);
            arrived.set(true);
          }
        };
    Peer peer =
        net.dial(net.serve(net.loop(), child -> child.pipeline().addLast(front, filter, recorder)));
    peer.send(10);
    net.until("the input arrives", arrived::get);
    reply.get().channel().writeAndFlush(TestStream.buffer(0, 3), reply.get());
    assertThat(peer.receiveToEnd()).isEqualTo(3);
    assertThat(recorder.received()).isZero();
  }

  @Test
  void aFilterThatThrowsRejects() throws IOException {
    var filter =
        new RuleBasedIpFilter() {
          @Override
          protected boolean accept(ChannelHandlerContext ctx, InetSocketAddress peer)
              throws IOException {
            throw new IOException("The list is unreadable");
          }
        };
    var recorder = new Recorder();
    Peer peer =
        net.dial(net.serve(net.loop(), child -> child.pipeline().addLast(filter, recorder)));
    assertThat(peer.receiveToEnd()).isZero();
    net.until("the failure is reported", () -> !recorder.failures.isEmpty());
  }

  @Test
  void anAddressMayReturnOnceItsConnectionHasClosed() throws IOException {
    var filter = new UniqueIpFilter();
    var accepted = new LinkedBlockingQueue<Channel>();
    SocketAddress address =
        net.serve(
            net.loop(),
            child -> {
              child.pipeline().addLast(filter);
              accepted.add(child);
            });
    net.dial(address);
    assertThat(net.dial(address).receiveToEnd()).isZero();
    Channel first = accepted.remove();
    assertThat(first.isActive()).isTrue();
    first.close().syncUninterruptibly();
    Net.turns(first.eventLoop());
    net.dial(echoBehind(filter)).roundTrip(10);
  }
}
