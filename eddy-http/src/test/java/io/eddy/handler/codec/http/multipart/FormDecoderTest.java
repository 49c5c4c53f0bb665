package io.eddy.handler.codec.http.multipart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.http.DefaultHttpContent;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.EndOfDataDecoderException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.ErrorDataDecoderException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.NotEnoughDataDecoderException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.TooLongFormFieldException;
import io.eddy.handler.codec.http.multipart.HttpPostRequestDecoder.TooManyFormFieldsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormDecoderTest {
  private static final String PART = Forms.PART;

  /** Checks the body at every split point, and a byte at a time. */
  private static void reads(String type, String body, String... expected) throws IOException {
    ByteBuf all = Forms.bytes(body);
    int length = all.readableBytes();
    var trickled = new HttpPostRequestDecoder(Forms.post(type));
    for (int cut = 0; cut <= length; cut++) {
      var decoder = new HttpPostRequestDecoder(Forms.post(type));
      decoder
          .offer(new DefaultHttpContent(all.slice(0, cut)))
          .offer(new DefaultLastHttpContent(all.slice(cut, length - cut)));
      assertThat(Forms.describe(decoder)).as("%s cut at %d", body, cut).containsExactly(expected);
      trickled.offer(cut < length ? new DefaultHttpContent(all.slice(cut, 1)) : Forms.last(""));
    }
    assertThat(Forms.describe(trickled)).containsExactly(expected);
  }

  @Test
  void urlEncodedFormsAreRead() throws IOException {
    reads(
        Forms.URL_ENCODED,
        "a=1&b+c=x+%C3%A9%21&&d&e=&f=g=h;i|",
        "a=1",
        "b c=x é!",
        "d=",
        "e=",
        "f=g=h;i");
    reads(Forms.URL_ENCODED, "a=1|2%0A&b", "a=1|2\n", "b=");
    reads(Forms.URL_ENCODED, "");
  }

  private static HttpPostRequestDecoder twoFilesNamed(String name) {
    var decoder = new HttpPostRequestDecoder(Forms.post(Forms.MULTIPART));
    String files = "Content-Type: multipart/mixed; boundary=C||--C||1|--C||2|--C--|--B--";
    decoder.offer(Forms.last(PART + "name=\"" + name + "\"|" + files));
    return decoder;
  }

  @Test
  void nestedFilesShareOneCopyOfTheirName() {
    List<InterfaceHttpData> files = twoFilesNamed(" " + "n".repeat(1000)).getBodyHttpDatas();
    assertThat(files.getFirst().getName()).hasSize(1000).isSameAs(files.get(1).getName());
  }

  @Test
  void aHugeNameIsNotRepeatedForNestedFiles() {
    assertThatThrownBy(() -> twoFilesNamed("n".repeat(60_000)))
        .isInstanceOf(ErrorDataDecoderException.class)
        .hasMessageContaining("1024");
  }

  @Test
  void multipartFormsAreRead() throws IOException {
    String type = "Multipart/Form-Data; charset=x; boundary=\"B\"";
    reads(
        type,
        "before|"
            + PART
            + "name=a||1||--|--Bx|--B-x\r|--B \t|content-disposition: form-data;| name=b|||--B--|after",
        "a=1||--|--Bx|--B-x\r",
        "b=");
    reads(type, PART + "name=a||" + PART + "name=b||--Bx|--B--", "a=", "b=--Bx");
    reads(type, (PART + "name=a||1\r|--B--|").replace("|", "\n"), "a=1\r");
    reads(type, PART + "name=a||1|--B|", "a=1");
    reads(type, PART + "name=a|Content-Type: text/plain; charset=ISO-8859-1||é|--B--", "a=Ã©");
    reads(
        type,
        PART
            + "name=a|Content-Type: multipart/mixed; boundary=BC||--BC|Content-Disposition: file; filename=x||1|--BC||2|--BC--|--B--",
        "a<x>=1",
        "a<>=2");
    reads(type, "--B--|");
    reads(type, "");
  }

  @Test
  void fileNamesStayText() throws IOException {
    for (String name : List.of("", "../../é x,y;z=%22", "C:\\a\\\\b\\"))
      reads(
          Forms.MULTIPART,
          PART + "name=a; filename=\"" + name + "\"||1|--B--",
          "a<" + name + ">=1");
    reads(Forms.MULTIPART, PART + "filename=\"q\\\"; r\"; name=a||1|--B--", "a<q\"; r>=1");
    reads(
        Forms.MULTIPART, PART + "name=a; filename=e; filename*=UTF-8''%C3%A9+||1|--B--", "a<é+>=1");
  }

  private static void refuses(String type, String body, String reason) {
    assertThatThrownBy(() -> new HttpPostRequestDecoder(Forms.post(type)).offer(Forms.last(body)))
        .isInstanceOf(ErrorDataDecoderException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aMalformedFormIsRefusedWithTheReason() {
    refuses(Forms.URL_ENCODED, "a=%zz", "hexadecimal");
    refuses(Forms.URL_ENCODED, "a=%2", "escape");
    refuses(Forms.URL_ENCODED, "=1", "no name");
    refuses("multipart/form-data", "", "needs a boundary");
    refuses(Forms.MULTIPART, "text", "closing boundary");
    refuses(Forms.MULTIPART, PART + "name=a", "closing boundary");
    refuses(Forms.MULTIPART, PART + "name=a||1|--", "closing boundary");
    refuses(Forms.MULTIPART, "--B||1|--B--", "Content-Disposition");
    refuses(Forms.MULTIPART, PART + "name=a|Content-Type: a/b; charset=none||1|--B--", "charset");
  }

  @Test
  void limitsAdmitLargeFormsAndRefuseLargerOnes() {
    var many = new HttpPostRequestDecoder(Forms.post(Forms.URL_ENCODED));
    many.offer(Forms.piece("a=1&".repeat(10_000)));
    assertThatThrownBy(() -> many.offer(Forms.piece("a=")))
        .isInstanceOf(TooManyFormFieldsException.class)
        .hasMessageContaining("10000");
    assertThatThrownBy(() -> many.offer(Forms.last("")))
        .isInstanceOf(TooManyFormFieldsException.class);
    for (String type : List.of(Forms.URL_ENCODED, Forms.MULTIPART)) {
      var wordy = new HttpPostRequestDecoder(Forms.post(type));
      wordy.offer(Forms.piece("--B|" + "a: b|".repeat(10_000)));
      assertThatThrownBy(() -> wordy.offer(Forms.piece("a".repeat(10_000))))
          .isInstanceOf(TooLongFormFieldException.class);
    }
    var value = new HttpPostRequestDecoder(Forms.post(Forms.URL_ENCODED), 1, 10);
    value.offer(Forms.piece("a=" + "x".repeat(1000)));
    assertThat(((HttpData) value.currentPartialHttpData()).length()).isEqualTo(1000);
  }

  @Test
  void partsAreHandedOutAsTheyFinish() {
    var decoder = new HttpPostRequestDecoder(Forms.post(Forms.URL_ENCODED));
    decoder.offer(Forms.piece("A=1&b=2"));
    assertThat(decoder.next().getName()).isEqualTo("A");
    assertThat(decoder.hasNext()).isFalse();
    assertThatThrownBy(decoder::getBodyHttpDatas).isInstanceOf(NotEnoughDataDecoderException.class);
    decoder.offer(Forms.last(""));
    assertThat(decoder.next().getName()).isEqualTo("b");
    assertThatThrownBy(decoder::hasNext).isInstanceOf(EndOfDataDecoderException.class);
    assertThat(decoder.getBodyHttpData("a")).hasToString("A=1");
  }

  /** This is how Reactor Netty streams an upload. */
  @Test
  void aSubclassMayTakePartsOverAndDropWhatItHasSeen() throws IOException {
    List<HttpData> taken = new ArrayList<>();
    var decoder =
        new HttpPostMultipartRequestDecoder(
            new DefaultHttpDataFactory(false), Forms.post(Forms.MULTIPART)) {
          @Override
          protected void addHttpData(InterfaceHttpData data) {
            taken.add((HttpData) data);
          }
        };
    decoder.offer(Forms.piece(PART + "name=a; filename=f||one"));
    var partial = (HttpData) decoder.currentPartialHttpData();
    HttpData first = partial.retainedDuplicate();
    partial.delete();
    decoder.offer(Forms.last("two|--B--")).destroy();
    assertThat(first.isCompleted()).isFalse();
    assertThat(first.getString() + taken.getFirst().getString()).isEqualTo("onetwo");
  }

  @Test
  void everyKindOfUploadGivesItsHeadersToACopyAndSharesNone() {
    for (FileUpload upload :
        List.<FileUpload>of(
            new MemoryFileUpload("a", "old", "a/old", null, null, 0),
            new MixedFileUpload("a", "old", "a/old", null, null, 0, 10),
            new DiskFileUpload("a", "old", "a/old", null, null, 0))) {
      upload.setContentType("a/new");
      upload.setContentTransferEncoding("8bit");
      FileUpload copy = upload.replace(Forms.bytes("x"));
      upload.setFilename("new");
      assertThat(upload.getFilename()).isEqualTo("new");
      assertThat(
              List.of(copy.getFilename(), copy.getContentType(), copy.getContentTransferEncoding()))
          .containsExactly("old", "a/new", "8bit");
      assertThatThrownBy(() -> upload.setFilename(null)).hasMessage("filename");
      copy.release();
      upload.release();
    }
  }
}
