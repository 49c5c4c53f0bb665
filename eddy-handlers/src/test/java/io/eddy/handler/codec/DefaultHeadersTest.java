package io.eddy.handler.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.util.AsciiString;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefaultHeadersTest {
  private static final class Fields extends DefaultHeaders<CharSequence, CharSequence, Fields> {
    Fields() {
      super(
          AsciiString.CASE_INSENSITIVE_HASHER,
          CharSequenceValueConverter.INSTANCE,
          name -> {
            if (name.isEmpty()) throw new IllegalArgumentException("empty");
          });
    }
  }

  private final Fields fields = new Fields().add("a", "1").add("b", "x").add("A", "2");

  @Test
  void keepsOrderAndRepeats() {
    assertThat(fields.get(AsciiString.of("A"))).isEqualTo("1");
    assertThat(fields.names()).containsExactly("a", "b", "A");
    assertThat(fields.contains("a", "2")).isTrue();
    assertThat(fields.contains("b", "X", AsciiString.CASE_INSENSITIVE_HASHER)).isTrue();
    assertThat(fields.setObject("a", 3, 4)).hasToString("Fields[b: x, a: 3, a: 4]");
    assertThat(fields.getAllAndRemove("A")).containsExactly("3", "4");
    assertThat(fields.get("a", "none")).isEqualTo("none");
    assertThat(fields.getAndRemove("b", "none")).isEqualTo("x");
    assertThat(fields.isEmpty()).isTrue();
  }

  @Test
  void combinesWithOthers() {
    Fields others = new Fields().add("A", "9").add("c", "y");
    assertThat(new Fields().add(fields).add(others).getAll("a")).containsExactly("1", "2", "9");
    assertThat(fields.setAll(others)).hasToString("Fields[b: x, A: 9, c: y]");
    assertThat(fields.set(others))
        .isEqualTo(new Fields().add("C", "y").add("a", "9"))
        .hasSameHashCodeAs(others);
    assertThat(fields.set(fields).size()).isEqualTo(2);
    assertThat(fields.add("c", "z")).isNotEqualTo(others);
  }

  @Test
  void aRefusedChangeChangesNothing() {
    assertThatThrownBy(() -> fields.set("a", "3", null)).isInstanceOf(NullPointerException.class);
    assertThatThrownBy(() -> fields.add("", "3")).hasMessage("empty");
    assertThat(fields).hasToString("Fields[a: 1, b: x, A: 2]");
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyTypeComesBackAsItWent(String kind, Class<?> type, Object value) throws Exception {
    Method get = Headers.class.getMethod("get" + kind, Object.class);
    for (String verb : List.of("add", "set")) {
      Headers.class.getMethod(verb + kind, Object.class, type).invoke(fields, "n", value);
      assertThat(fields.getAll("n")).hasSize(1);
      assertThat(get.invoke(fields, "n")).isEqualTo(value);
    }
    assertThat(
            Headers.class
                .getMethod("contains" + kind, Object.class, type)
                .invoke(fields, "n", value))
        .isEqualTo(true);
    assertThat(
            Headers.class.getMethod("get" + kind + "AndRemove", Object.class).invoke(fields, "n"))
        .isEqualTo(value);
    assertThat(get.invoke(fields, "n")).isNull();
    for (String getter : List.of("get" + kind, "get" + kind + "AndRemove"))
      assertThat(Headers.class.getMethod(getter, Object.class, type).invoke(fields, "n", value))
          .isEqualTo(value);
  }

  static Object[][] samples() {
    return new Object[][] {
      {"Boolean", boolean.class, true},
      {"Byte", byte.class, (byte) -7},
      {"Char", char.class, 'q'},
      {"Short", short.class, (short) 300},
      {"Int", int.class, 70_000},
      {"Long", long.class, 1L << 40},
      {"Float", float.class, 1.5f},
      {"Double", double.class, 0.1},
      {"TimeMillis", long.class, 784_111_777_000L}
    };
  }

  @Test
  void aValueThatDoesNotConvertCountsAsAbsent() {
    assertThat(fields.getInt("b")).isNull();
    assertThat(fields.getTimeMillis("b", 7)).isEqualTo(7);
    String date = "Sun, 06 Nov 1994 08:49:37 GMT";
    assertThat(DateFormatter.format(DateFormatter.parseHttpDate(date))).isEqualTo(date);
  }

  @Test
  @SuppressWarnings({"rawtypes", "unchecked"})
  void namesWithOneHashAreNotComparedWithAllTheOthers() {
    var looks = new AtomicLong();
    record Name(String text, AtomicLong looks) implements CharSequence {
      @Override
      public int length() {
        looks.incrementAndGet();
        return text.length();
      }

      @Override
      public char charAt(int index) {
        return text.charAt(index);
      }

      @Override
      public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
      }

      @Override
      public String toString() {
        return text;
      }
    }
    var headers =
        new DefaultHeaders(
            AsciiString.CASE_INSENSITIVE_HASHER, CharSequenceValueConverter.INSTANCE);
    int count = 1024;
    for (int i = 0; i < count; i++)
      headers.add(
          new Name(Integer.toBinaryString(count + i).replace("0", "c0").replace("1", "an"), looks),
          "v");
    assertThat(headers.names()).hasSize(count);
    assertThat(headers.get("AN".repeat(11))).isEqualTo("v");
    assertThat(looks).hasValueLessThan((long) count * count / 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sun, 06 Nov 1994 08:49:37 GMT",
        "Sunday, 06-Nov-94 08:49:37 GMT",
        "Sun Nov  6 08:49:37 1994",
        "Thu,06-Nov-1994 08:49:37 gmt",
        " Sun, 06 Nov 1994 08:49:37 GMT; length=12",
        "Sun Nov 06 08:49:37 UTC 1994"
      })
  void datesAreReadAsBrowsersReadThem(String date) {
    assertThat(DateFormatter.parse(date)).isEqualTo(Instant.parse("1994-11-06T08:49:37Z"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "06 Nov 1994",
        "31 Nov 1994 08:49:37",
        "06 Nov 1600 08:49:37",
        "06 Nov 1994 24:00:00"
      })
  void whatIsNoDateIsNull(String date) {
    assertThat(DateFormatter.parse(date)).isNull();
  }
}
