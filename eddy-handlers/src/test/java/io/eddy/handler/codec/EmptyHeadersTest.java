package io.eddy.handler.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class EmptyHeadersTest {
  private static final class None extends EmptyHeaders<String, Integer, None> {}

  private static final class Some extends DefaultHeaders<String, CharSequence, Some> {
    Some() {
      super(CharSequenceValueConverter.INSTANCE);
    }
  }

  private final None none = new None();

  @Test
  void hasNothingAndTakesNothing() {
    assertThat(none.getInt("a")).isNull();
    assertThat(none.getAndRemove("a", 7)).isEqualTo(7);
    assertThat(none.containsLong("a", 1)).isFalse();
    assertThat((Object) none.clear()).isSameAs(none).hasToString("None[]");
    assertThatThrownBy(() -> none.addInt("a", 1)).isInstanceOf(UnsupportedOperationException.class);
    assertThatThrownBy(() -> none.setAll(none)).isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void equalsOtherHeadersWhileTheyAreEmpty() {
    var other = new Some();
    assertThat((Object) none).isEqualTo(other).hasSameHashCodeAs(other);
    assertThat((Object) other).isEqualTo(none);
    assertThat((Object) none).isNotEqualTo(other.add("a", "b"));
  }
}
