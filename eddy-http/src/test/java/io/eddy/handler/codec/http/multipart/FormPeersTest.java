package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.Transport;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpObject;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http.HttpServerExpectContinueHandler;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.codec.http.cors.CorsConfig;
import io.eddy.handler.codec.http.cors.CorsConfigBuilder;
import io.eddy.handler.codec.http.cors.CorsHandler;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormPeersTest {
  /** It posts to another origin, with a header that needs a preflight, and then shows the reply. */
  @SuppressWarnings("InlineFormatString")
  private static final String PAGE =
      """
      <meta charset=utf-8><body><script>
      const form = new FormData();
      form.append('né', 'a\\nb');
      form.append('f', new File(['x'.repeat(40000)], 'é "q";\\\\.txt'));
      for (const body of [form, new URLSearchParams({'a b': 'é&='})]) {
        const call = new XMLHttpRequest();
        call.open('PUT', 'http://127.0.0.1:%d/', false);
        call.setRequestHeader('x-token', '1');
        call.send(body);
        document.body.append(call.responseText.replace(/x{40000}/, 'whole'));
      }
      </script>\
      """;

  @TempDir Path folder;
  private final Net net = new Net(Transport.best());

  @AfterEach
  void close() throws IOException {
    net.close();
  }

  private static final class Describer extends SimpleChannelInboundHandler<HttpObject> {
    private HttpPostRequestDecoder decoder;

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, HttpObject message) throws IOException {
      if (message instanceof HttpRequest request) decoder = new HttpPostRequestDecoder(request);
      if (message instanceof HttpContent content) decoder.offer(content);
      if (!(message instanceof LastHttpContent)) return;
      ByteBuf text = Unpooled.copiedBuffer(Forms.describe(decoder).toString(), UTF_8);
      decoder.destroy();
      var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, text);
      HttpUtil.setContentLength(response, text.readableBytes());
      ctx.writeAndFlush(response);
    }
  }

  private int serve() {
    CorsConfig cors =
        CorsConfigBuilder.forAnyOrigin()
            .allowedRequestMethods(HttpMethod.PUT)
            .allowedRequestHeaders("x-token")
            .build();
    var address =
        net.serve(
            net.loop(),
            channel ->
                channel
                    .pipeline()
                    .addLast(
                        new HttpServerCodec(),
                        new HttpServerExpectContinueHandler(),
                        new CorsHandler(cors),
                        new Describer()));
    return ((InetSocketAddress) address).getPort();
  }

  @Test
  void curlsFormsAreRead() throws Exception {
    String site = "http://127.0.0.1:" + serve();
    String text = "line\r\n--".repeat(5000);
    Path file = Files.writeString(folder.resolve("a b.txt"), text);
    assertThat(
            Programs.run(
                "curl",
                "-sSf",
                "--noproxy",
                "*",
                "-F",
                "a=1",
                "-F",
                "f=@" + file,
                "-F",
                "e=",
                site))
        .isEqualTo("[a=1, f<a b.txt>=" + text.replace("\r\n", "|") + ", e=]");
    assertThat(
            Programs.run(
                "curl", "-sSf", "--noproxy", "*", "-d", "a=1", "--data-urlencode", "b=x &y", site))
        .isEqualTo("[a=1, b=x &y]");
  }

  @Test
  void chromiumsFormsAreReadAcrossOrigins() throws Exception {
    Path page = Files.writeString(folder.resolve("page.html"), PAGE.formatted(serve()));
    var command = new ArrayList<>(Programs.chromium(folder.resolve("profile")));
    command.addAll(List.of("--dump-dom", page.toUri().toString()));
    assertThat(ChildJvm.run(command).output())
        .contains("[né=a|b, f&lt;é %22q%22;\\.txt&gt;=whole][a b=é&amp;=]");
  }
}
