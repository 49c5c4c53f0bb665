package io.eddy.handler.codec.http.multipart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.ErrorDataDecoderException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A form of many parts, each within its own limits, keeps little in memory. */
class FormMemoryTest {
  @TempDir Path folder;
  private HttpPostRequestDecoder decoder;

  private List<HttpData> decode(DefaultHttpDataFactory factory, int count, String part) {
    factory.setBaseDir(folder.toString());
    decoder = new HttpPostRequestDecoder(factory, Forms.post(Forms.MULTIPART));
    for (int i = 0; i < count; i++) decoder.offer(Forms.piece(Forms.PART + part + '|'));
    decoder.offer(Forms.last("--B--"));
    return decoder.getBodyHttpDatas().stream().map(HttpData.class::cast).toList();
  }

  @AfterEach
  void destroyingRemovesEveryFile() {
    decoder.destroy();
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"name=a||", "name=a; filename=b||"})
  void partsMoveToFilesOnceTheFormHoldsMuch(String head) throws IOException {
    String value = "x".repeat(16 << 10);
    List<HttpData> parts = decode(new DefaultHttpDataFactory(), 300, head + value);
    assertThat(parts.stream().filter(HttpData::isInMemory).count()).isEqualTo(128);
    assertThat(parts).hasSize(300);
    for (HttpData part : parts) assertThat(part.getString()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({"16384, 128, 16384", "16384, 2000, 1000", "16384, 10000, 256", "100000, 100, 100000"})
  void ordinaryFormsStayInMemory(long threshold, int count, int size) {
    assertThat(decode(new DefaultHttpDataFactory(threshold), count, "name=a||" + "x".repeat(size)))
        .hasSize(count)
        .allMatch(HttpData::isInMemory);
  }

  @Test
  void aFactoryWithoutADiskKeepsEverythingInMemory() {
    assertThat(decode(new DefaultHttpDataFactory(false), 300, "name=a||" + "x".repeat(16 << 10)))
        .hasSize(300)
        .allMatch(HttpData::isInMemory);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"name=%||", "name=a; filename=%||", "name=a; filename=b|Content-Type: a/%||"})
  void namesThatFillMegabytesAreRefused(String head) {
    String part = head.replace("%", "x".repeat(60_000));
    assertThatThrownBy(() -> decode(new DefaultHttpDataFactory(), 100, part))
        .isInstanceOf(ErrorDataDecoderException.class)
        .hasMessageContaining("names and types exceed 4000000 characters");
  }

  @Test
  void aFolderOfManyFilesWithLongPathsIsRead() {
    String part = "name=files; filename=\"" + "folder/".repeat(40) + "a.txt\"||x";
    assertThat(decode(new DefaultHttpDataFactory(), 10_000, part)).hasSize(10_000);
  }
}
