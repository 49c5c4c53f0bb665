package io.eddy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MediaTypesTest {
  @ParameterizedTest
  @CsvSource({
    "/app.mjs, text/javascript; charset=utf-8",
    "/INDEX.HTML, text/html; charset=utf-8",
    "/c#.html, text/html; charset=utf-8",
    "/fonts/a.woff2, font/woff2",
    "/app.js.map, application/json",
    "/a.wasm, application/wasm",
    "/v1.2/README, application/octet-stream"
  })
  void aFileIsTypedByItsLastExtension(String path, String type) {
    assertThat(MediaTypes.of(path)).isEqualTo(type);
  }
}
