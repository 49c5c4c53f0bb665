package io.eddy.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void aSubSequenceSharesItsArrayOnlyWhenAskedTo() {
    var whole = new AsciiString("hello");
    AsciiString shared = whole.subSequence(1, 5, false).subSequence(1, 3, false);
    assertThat(shared.toString()).isEqualTo("ll");
    assertThat(shared.array()).isSameAs(whole.array());
    assertThat(shared.isEntireArrayUsed()).isFalse();
    assertThat(whole.subSequence(1, 3).isEntireArrayUsed()).isTrue();
    assertThatThrownBy(() -> shared.subSequence(0, 3, false))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void onlyAsciiCapitalsAreUpperCase() {
    for (char c = 0; c < 256; c++) {
      boolean capital = c < 128 && Character.isUpperCase(c);
      assertThat(AsciiString.isUpperCase(c)).isEqualTo(capital);
      assertThat(AsciiString.isUpperCase((byte) c)).isEqualTo(capital);
    }
  }

  @Test
  void codersReplaceWhatTheyCannotConvert() throws Exception {
    assertThat(CharsetUtil.encoder(CharsetUtil.US_ASCII).encode(CharBuffer.wrap("aé\uD800b")))
        .isEqualTo(CharsetUtil.US_ASCII.encode("a??b"));
    assertThat(
            CharsetUtil.decoder(CharsetUtil.UTF_8)
                .decode(ByteBuffer.wrap(new byte[] {'a', -1}))
                .toString())
        .isEqualTo("a\uFFFD");
  }
}
