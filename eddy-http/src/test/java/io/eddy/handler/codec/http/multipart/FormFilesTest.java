package io.eddy.handler.codec.http.multipart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.handler.codec.DecoderResult;
import io.eddy.handler.codec.http.DefaultFullHttpRequest;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.ErrorDataDecoderException;
import io.eddy.testkit.Await;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Garbage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormFilesTest {
  private static final String OPEN =
      Forms.PART + "name=a; filename=\"../escape\"||" + "x".repeat(20_000);

  @TempDir Path folder;
  private final DefaultHttpDataFactory factory = new DefaultHttpDataFactory();

  private InterfaceHttpPostRequestDecoder uploading() {
    factory.setBaseDir(folder.toString());
    var decoder =
        new HttpPostRequestDecoder(factory, Forms.post(Forms.MULTIPART)).offer(Forms.piece(OPEN));
    assertThat(files()).singleElement().asString().matches("FUp_\\d+\\.tmp");
    return decoder;
  }

  private List<String> files() {
    return List.of(folder.toFile().list());
  }

  @Test
  void destroyingRemovesAnUnfinishedUpload() {
    uploading().destroy();
    assertThat(files()).isEmpty();
  }

  @Test
  void aFailureRemovesTheUploadAtOnce() {
    factory.setMaxLimit(20_010);
    HttpContent cut = Forms.piece("");
    cut.setDecoderResult(DecoderResult.failure(new IOException("cut")));
    for (HttpContent bad : List.of(cut, Forms.last(""), Forms.piece("x".repeat(11)))) {
      var decoder = uploading();
      assertThatThrownBy(() -> decoder.offer(bad)).isInstanceOf(ErrorDataDecoderException.class);
      assertThat(files()).isEmpty();
    }
  }

  @Test
  void aFullRequestThatIsRefusedLeavesNothing() {
    factory.setBaseDir(folder.toString());
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1, HttpMethod.POST, "/", Forms.bytes(OPEN + '|' + OPEN));
    request.headers().set("content-type", Forms.MULTIPART);
    assertThatThrownBy(() -> new HttpPostRequestDecoder(factory, request))
        .isInstanceOf(ErrorDataDecoderException.class);
    assertThat(files()).isEmpty();
  }

  @Test
  void aRetainedPartOutlastsItsDecoder() {
    var decoder = uploading().offer(Forms.last("|--B--"));
    InterfaceHttpData part = decoder.next().retain();
    decoder.cleanFiles();
    decoder.destroy();
    assertThat(files()).hasSize(1);
    assertThat(part.release()).isTrue();
    assertThat(files()).isEmpty();
  }

  @Test
  void aForgottenUploadGoesButNotWhileItsFileIsHeld() throws IOException {
    File held = ((HttpData) uploading().currentPartialHttpData()).getFile();
    new HttpPostRequestDecoder(factory, Forms.post(Forms.MULTIPART)).offer(Forms.piece(OPEN));
    Await.until(
        "the forgotten file is removed",
        () -> {
          Garbage.collect();
          return files().size() < 2;
        });
    assertThat(held).hasSize(20_000);
  }

  static final class Exit {
    /** Reachable, so that only the exit can remove its file. */
    private static DiskAttribute part;

    public static void main(String[] arguments) throws IOException {
      part = new DiskAttribute("a", "1", UTF_8, arguments[0], true);
      System.out.println(part.getFile().exists());
      System.exit(0);
    }
  }

  @Test
  void filesInUseAreRemovedAtExit() throws Exception {
    assertThat(ChildJvm.run(Exit.class, List.of(), folder.toString()).output()).contains("true");
    assertThat(files()).isEmpty();
  }

  @Test
  void theCallersFilesAreNeverChangedOrRemoved() throws IOException {
    var decoder = uploading().offer(Forms.last("|--B--"));
    File kept = folder.resolve("kept").toFile();
    assertThat(((HttpData) decoder.next()).renameTo(kept)).isTrue();
    decoder.destroy();
    var borrower = new DiskAttribute("a", folder.toString(), true);
    borrower.setContent(kept);
    borrower.addContent(Forms.bytes("y"), true);
    assertThat(borrower.getValue()).hasSize(20_001);
    borrower.release();
    assertThat(files()).containsExactly("kept");
    assertThat(kept).hasSize(20_000);
  }
}
