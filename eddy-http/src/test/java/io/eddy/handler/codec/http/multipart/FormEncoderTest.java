package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormEncoderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatIsEncodedIsDecoded(boolean multipart) throws Exception {
    var random = new Random(7);
    for (int round = 0; round < 20; round++) {
      var encoder = new HttpPostRequestEncoder(Forms.post(""), multipart);
      List<String> expected = new ArrayList<>();
      for (int field = random.nextInt(4); field > 0; field--) {
        var value = new StringBuilder();
        random
            .ints(random.nextInt(1 << random.nextInt(16)), 0, 9)
            .forEach(pick -> value.append("\r\n-&=%+ é".charAt(pick)));
        encoder.addBodyAttribute("né " + field, value.toString());
        expected.add("né " + field + '=' + value.toString().replace("\r\n", "|"));
      }
      var decoder = new HttpPostRequestDecoder(encoder.finalizeRequest());
      while (encoder.isChunked() && !encoder.isEndOfInput())
        decoder.offer(encoder.readChunk(ByteBufAllocator.DEFAULT));
      assertThat(Forms.describe(decoder)).isEqualTo(expected);
      assertThat(encoder.progress()).isEqualTo(encoder.isChunked() ? encoder.length() : 0);
      decoder.destroy();
      encoder.cleanFiles();
    }
  }

  @Test
  void aShortFormGoesWithItsHead() throws Exception {
    var request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
    var encoder =
        new HttpPostRequestEncoder(
            new DefaultHttpDataFactory(),
            request,
            false,
            UTF_8,
            HttpPostRequestEncoder.EncoderMode.RFC3986);
    encoder.addBodyAttribute("a b", "*~+");
    assertThat(encoder.finalizeRequest()).isSameAs(request);
    assertThat(request.content().toString(UTF_8)).isEqualTo("a%20b=%2A~%2B");
    assertThat(HttpUtil.getContentLength(request)).isEqualTo(13);
    request.release();
  }

  @Test
  void aNameCannotAddAHeader() throws Exception {
    var encoder = new HttpPostRequestEncoder(Forms.post(""), true);
    encoder.addBodyFileUpload(
        "a\"b", "c\r\nd: e\\", Files.writeString(folder.resolve("f"), "1").toFile(), null, false);
    encoder.finalizeRequest();
    assertThat(encoder.readChunk(ByteBufAllocator.DEFAULT).content().toString(UTF_8))
        .contains("name=\"a%22b\"; filename=\"c%0D%0Ad: e%5C\"\r\n");
  }

  @Test
  void aFileThatShrinksFailsTheBody() throws Exception {
    Path file = Files.write(folder.resolve("f"), new byte[20_000]);
    var encoder = new HttpPostRequestEncoder(Forms.post(""), true);
    encoder.addBodyFileUpload("a", file.toFile(), null, false);
    encoder.finalizeRequest();
    Files.write(file, new byte[10]);
    assertThatThrownBy(() -> encoder.readChunk(ByteBufAllocator.DEFAULT))
        .hasMessageContaining("no longer 20000");
    encoder.cleanFiles();
    assertThat(file).exists();
  }
}
