package io.eddy.handler;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.InferredTypes;
import org.junit.jupiter.api.Test;

class InferredTypesTest {
  @Test
  void whatAnyTwoPublicTypesHaveInCommonIsAccessible() throws Exception {
    var types = new InferredTypes("../eddy-core", ".");
    assertThat(types.publicTypes()).isGreaterThan(200);
    assertThat(types.hidden()).isEmpty();
  }
}
