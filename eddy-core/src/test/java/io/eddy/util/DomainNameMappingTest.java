package io.eddy.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DomainNameMappingTest {
  private final DomainNameMappingBuilder<String> builder =
      new DomainNameMappingBuilder<>("default")
          .add("x.a.test", "exact")
          .add("*.A.test", "wild")
          .add("late.a.test", "late")
          .add("bücher.test", "books");

  @ParameterizedTest
  @CsvSource({
    "X.a.test,exact",
    "a.test,wild",
    "y.x.a.test,wild",
    "late.a.test,wild",
    "xa.test,default",
    "a.t,default",
    "'',default",
    ",default",
    "a..test,default",
    "xn--bcher-kva.test,books",
    "bücher.test,books"
  })
  void theFirstEntryThatMatchesWins(String name, String value) {
    assertThat(builder.build().map(name)).isEqualTo(value);
  }

  @Test
  void aBuiltMappingCannotChange() {
    DomainNameMapping<String> built = builder.build();
    builder.add("b.test", "b");
    assertThat(built.asMap()).hasSize(4);
    assertThatThrownBy(() -> built.add("b.test", "b"))
        .isInstanceOf(UnsupportedOperationException.class);
  }
}
