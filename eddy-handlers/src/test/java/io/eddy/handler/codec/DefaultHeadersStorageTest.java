package io.eddy.handler.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.util.AsciiString;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The array and its index, on both sides of the size at which the index is made. */
class DefaultHeadersStorageTest {
  private static final class Fields extends DefaultHeaders<CharSequence, CharSequence, Fields> {
    Fields() {
      super(AsciiString.CASE_INSENSITIVE_HASHER, CharSequenceValueConverter.INSTANCE);
    }
  }

  private final Fields fields = new Fields();

  /** They all have one hash, since "c0" and "an" do. */
  private static String collidingName(int number) {
    return Integer.toBinaryString(1024 + number).replace("0", "c0").replace("1", "an");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 10, 30, 60, 300})
  void randomChangesAgreeWithAPlainList(int names) {
    var random = new Random(names);
    List<Map.Entry<String, String>> model = new ArrayList<>();
    for (int step = 0; step < 4000; step++) {
      String lower = collidingName(random.nextInt(names));
      String name = random.nextBoolean() ? lower : lower.toUpperCase(Locale.ROOT);
      String value = "v" + step;
      var named = model.stream().filter(field -> field.getKey().equalsIgnoreCase(name)).toList();
      boolean isGrowing = step / 500 % 2 == 0;
      switch (random.nextInt(isGrowing ? 16 : 5)) {
        case 0 -> {
          assertThat(fields.remove(name)).isEqualTo(!named.isEmpty());
          model.removeAll(named);
        }
        case 1 -> {
          fields.set(name, value);
          model.removeAll(named);
          model.add(new SimpleEntry<>(name, value));
        }
        case 2 -> {
          if (named.isEmpty()) continue;
          Iterator<CharSequence> values = fields.valueIterator(name);
          values.next();
          values.remove();
          model.remove(named.getFirst());
        }
        case 3 -> {
          if (model.isEmpty()) continue;
          assertThat(fields.iterator().next().setValue(value))
              .isEqualTo(model.getFirst().setValue(value));
        }
        default -> {
          fields.add(name, value);
          model.add(new SimpleEntry<>(name, value));
        }
      }
      List<CharSequence> expected =
          model.stream()
              .filter(field -> field.getKey().equalsIgnoreCase(name))
              .<CharSequence>map(Map.Entry::getValue)
              .toList();
      assertThat(fields.getAll(lower)).isEqualTo(expected);
      assertThat(fields.get(lower)).isEqualTo(expected.isEmpty() ? null : expected.getFirst());
      assertThat(fields.size()).isEqualTo(model.size());
      List<Object> all = new ArrayList<>();
      fields.forEach(all::add);
      assertThat(all).isEqualTo(model);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 32, 34, 500})
  void anIteratorLeavesOutWhatIsAddedOrRemovedMeanwhile(int count) {
    for (int i = 0; i < count; i++) fields.add("n" + i, "old");
    int seen = 0;
    for (var field : fields) {
      assertThat(field.getKey()).isEqualTo("n" + seen);
      field.setValue("changed");
      fields.remove("n" + (seen + 1));
      fields.add("extra", "1").add("extra", "2").add("extra", "3");
      seen += 2;
    }
    assertThat(seen).isEqualTo(count);
    for (int i = 0; i < count; i++)
      assertThat(fields.get("n" + i)).isEqualTo(i % 2 == 0 ? "changed" : null);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 500})
  void clearedHeadersStartAfresh(int count) {
    for (int i = 0; i < count; i++) fields.add("n" + i, "old");
    fields.clear().add("n1", "new");
    assertThat(fields.getAll("n1")).containsExactly("new");
    assertThat(fields.contains("n2")).isFalse();
    assertThat(fields).isEqualTo(new Fields().add("N1", "new"));
  }
}
