package io.eddy.util;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class AsciiStringTest {
  /** In the middle of its array, so that a forgotten offset shows. */
  private static AsciiString text(String text) {
    return new AsciiString(("#" + text + "#").getBytes(ISO_8859_1), 1, text.length(), false);
  }

  @Test
  void isMadeFromRangesOfCharactersAndBuffers() {
    assertThat(new AsciiString("abc", 1, 2).toString()).isEqualTo("bc");
    assertThat(new AsciiString("aé".toCharArray(), UTF_8, 1, 1).length()).isEqualTo(2);
    ByteBuffer bytes = ByteBuffer.wrap("abc".getBytes(UTF_8)).position(1);
    AsciiString copied = new AsciiString(bytes);
    AsciiString shared = new AsciiString(bytes, false);
    bytes.put(1, (byte) 'x');
    assertThat(copied + " " + shared + " " + bytes.position()).isEqualTo("bc xc 1");
    assertThat(new AsciiString(bytes.asReadOnlyBuffer(), false).toString()).isEqualTo("xc");
  }

  @Test
  void searchesSplitsAndCopiesWithinItsOwnRange() throws Exception {
    AsciiString list = text("a.B..a..");
    assertThat(list.split('.')).containsExactly(text("a"), text("B"), text(""), text("a"));
    assertThat(list.split('B')).containsExactly(text("a."), text("..a.."));
    assertThat(List.of(list.indexOf("a", 1), list.lastIndexOf("a", 4), list.indexOf("#", 0)))
        .containsExactly(5, 0, -1);
    assertThat(list.forEachByte(each -> each != 'B')).isEqualTo(2);
    assertThat(list.forEachByteDesc(each -> each == '.')).isEqualTo(5);
    assertThat(list.replace('.', '-').toString(1, 4)).isEqualTo("-B-");
    byte[] target = new byte[2];
    list.copy(2, target, 1, 1);
    assertThat(target).containsExactly(0, 'B');
    assertThatThrownBy(() -> list.copy(8, target, 0, 1))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(AsciiString.indexOfIgnoreCase("xÉ", "é", 0)).isOne();
    assertThat(AsciiString.indexOfIgnoreCaseAscii("xÉ", "é", 0)).isEqualTo(-1);
    assertThat(
            AsciiString.containsAllContentEqualsIgnoreCase(List.of("A", "b"), List.of(text("B"))))
        .isTrue();
  }

  @Test
  void readsNumbersButNoPlusSign() {
    assertThat(text("x-7f").parseInt(1, 4, 16)).isEqualTo(-127);
    assertThat(text("1.5x").parseDouble(0, 3)).isEqualTo(1.5);
    assertThat(text("ab").parseChar()).isEqualTo((char) 0x6162);
    assertThatThrownBy(() -> text("70000").parseShort()).isInstanceOf(NumberFormatException.class);
    assertThatThrownBy(() -> text("+1").parseLong()).isInstanceOf(NumberFormatException.class);
  }

  @Test
  void theHashIgnoresCaseAndTypeAndFollowsAChangedArray() {
    byte[] bytes = {'H', 'o', 's', (byte) 0xe9};
    var text = new AsciiString(bytes, false);
    assertThat(text.hashCode()).isEqualTo(AsciiString.hashCode("hOS\u00e9"));
    bytes[3] = 't';
    text.arrayChanged();
    assertThat(text.hashCode()).isEqualTo(AsciiString.hashCode("host"));
  }
}
