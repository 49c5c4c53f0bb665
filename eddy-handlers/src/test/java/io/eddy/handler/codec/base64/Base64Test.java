package io.eddy.handler.codec.base64;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Base64Test {
  private static ByteBuf bytes(String text) {
    return Unpooled.copiedBuffer(text, ISO_8859_1);
  }

  private static String text(ByteBuf result) {
    String text = result.toString(ISO_8859_1);
    result.release();
    return text;
  }

  @ParameterizedTest
  @CsvSource({"'', ''", "f, Zg==", "fo, Zm8=", "foobar, Zm9vYmFy"})
  void matchesRfc4648AndConsumesTheSource(String plain, String encoded) {
    ByteBuf source = bytes(plain);
    assertThat(text(Base64.encode(source))).isEqualTo(encoded);
    assertThat(source.isReadable()).isFalse();
    assertThat(text(Base64.decode(bytes(encoded)))).isEqualTo(plain);
  }

  @Test
  void onlyTheStandardDialectBreaksLinesByDefault() {
    ByteBuf ones = bytes("\u00ff".repeat(114));
    String line = "/".repeat(76);
    assertThat(text(Base64.encode(ones, 0, 114))).isEqualTo(line + "\n" + line);
    assertThat(text(Base64.encode(ones, 0, 114, false))).isEqualTo(line + line);
    assertThat(text(Base64.encode(ones, Base64Dialect.URL_SAFE))).isEqualTo("_".repeat(152));
    assertThat(text(Base64.decode(bytes("_w"), Base64Dialect.URL_SAFE))).isEqualTo("\u00ff");
  }

  @Test
  void skipsWhiteSpaceAndNothingElse() {
    assertThat(text(Base64.decode(bytes("Zm 9v\r\n\tYg==\n")))).isEqualTo("foob");
    assertThatThrownBy(() -> Base64.decode(bytes("Zm*v")))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
