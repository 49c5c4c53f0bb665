package io.eddy.handler.codec.http2;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.InferredTypes;
import org.junit.jupiter.api.Test;

class InferredTypesTest {
  @Test
  void whatAnyTwoPublicTypesHaveInCommonIsAccessible() throws Exception {
    var types = new InferredTypes("../eddy-core", "../eddy-handlers", "../eddy-http", ".");
    assertThat(types.publicTypes()).isGreaterThan(500);
    assertThat(types.hidden()).isEmpty();
  }
}
