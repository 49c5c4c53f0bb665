package io.eddy;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.InferredTypes;
import org.junit.jupiter.api.Test;

class InferredTypesTest {
  @Test
  void whatAnyTwoPublicTypesHaveInCommonIsAccessible() throws Exception {
    var types = new InferredTypes(".");
    assertThat(types.publicTypes()).isGreaterThan(100);
    assertThat(types.hidden()).isEmpty();
  }
}
