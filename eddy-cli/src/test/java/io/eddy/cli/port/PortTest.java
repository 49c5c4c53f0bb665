package io.eddy.cli.port;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.cli.Eddy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortTest {
  /** A make-believe Netty, which differs from Eddy in each way that can break linking. */
  private static final String OTHER_LIBRARY =
      """
      handler.codec.http3 class Http3FrameCodec { public static final int INLINED = 1; }
      channel interface Channel { Object unsafe(); boolean isOpen(); String toString(); }
      channel interface ChannelHandler {}
      channel class ChannelInboundHandlerAdapter implements ChannelHandler { public int gone; protected void vanished() {} public boolean isSharable() { return true; } }
      channel class ChannelFuture { public boolean isSuccess() { return true; } }
      channel interface ChannelFutureListener { void done(); }
      channel class ChannelInitializer { public void initChannel(Channel channel) {} }
      channel class SimpleChannelInboundHandler {}
      channel class ChannelOption { public static ChannelOption SO_LINGER; }
      channel class HalfContext {}
      buffer class ByteBuf { public int capacity() { return 0; } }
      buffer class Unpooled { public ByteBuf buffer() { return null; } }
      util class AbstractConstant { public AbstractConstant(int id, String name) {} public String name() { return ""; } }
      util interface IntSupplier { int get(); }
      handler.timeout class ReadTimeoutHandler extends io.netty.channel.ChannelInitializer {}
      handler.timeout abstract class IdleStateEvent implements Runnable, io.netty.util.IntSupplier {}
      """;

  private static final String APPLICATION =
      """
      import io.netty.buffer.*;
      import io.netty.channel.*;
      import io.netty.handler.codec.http3.*;
      import io.netty.handler.timeout.*;
      import io.netty.util.*;
      class Fine extends ChannelInboundHandlerAdapter {
        IntSupplier use(Channel c) { return () -> c.isOpen() && isSharable() ? Http3FrameCodec.INLINED : 0; }
      }
      class Http3 { Object use() { return new Http3FrameCodec[1][1]; } }
      class Reference { java.util.function.Function<Channel, Object> f = Channel::unsafe; }
      class Heir extends Fine { void use() { vanished(); } }
      class Stranger { int use(Fine fine) { return fine.gone; } }
      class Kind { boolean use(ChannelFuture future) { return future.isSuccess(); } }
      class Instance { Object use(Unpooled u) { return u.buffer(); } }
      class Extender extends Unpooled {}
      class Overrider extends AbstractConstant { Overrider() { super(1, ""); } public String name() { return "a"; } }
      class Lazy extends ChannelInitializer {}
      class Outsider { void use(ChannelInitializer i) { i.initChannel(null); } }
      class Super extends ChannelInitializer { public void initChannel(Channel c) { super.initChannel(c); } }
      class Maker { Object use() { return new SimpleChannelInboundHandler(); } }
      class Assigner { void use() { ChannelOption.SO_LINGER = null; } }
      class Hidden { HalfContext context; }
      class Lambda { ChannelFutureListener listener = () -> {}; }
      class Upcast { ChannelInitializer use(ReadTimeoutHandler handler) { return handler; } }
      class Absent {}
      class Beside { ChannelInitializer use(ReadTimeoutHandler h, Absent a) { return h; } Exception e(AbsentException a) { return a; } }
      class AbsentException extends Exception {}
      class Declared { Object use(ReadTimeoutHandler h, int n) { ChannelInitializer i = h; return n > 0 ? i : null; } }
      class Argument { void use(long a, IdleStateEvent e, double b) { new Thread(null, e, "", a << 2); } }
      class Field { Runnable r, s; void use(IdleStateEvent e) { r = s = e; } }
      class Element { Object use(IdleStateEvent[] e) { return new Runnable[] {e[0]}; } }
      class Array { Runnable[] use(IdleStateEvent[] e) { return e; } }
      class Branch { void use(Thread t, IdleStateEvent e, long n) { (n > 0 ? t : e).run(); } }
      class Loop { void use(IdleStateEvent e) { for (Runnable r = null; ; r = e) if (r != null) r.run(); } }
      class Caught { void use(IdleStateEvent e) { Runnable r = null; try { r = e; wait(); r = null; } catch (Exception x) { r.run(); } } }
      class Handle { java.util.function.Consumer<IdleStateEvent> c = Runnable::run; }
      class Returned { IntSupplier use(IdleStateEvent e) { return e; } }
      class Cast { void use(Channel c, Runnable r) { Object o = c; ((Runnable) o).run(); o = r; r.run(); } }
      class Task extends ChannelInboundHandlerAdapter implements Runnable { public void run() {} }
      class Chore extends ChannelInboundHandlerAdapter implements Runnable { public void run() {} }
      class Either { Runnable use(boolean b) { var either = b ? new Task() : new Chore(); return b ? either : null; } }
      """;

  @TempDir static Path classes;
  @TempDir Path folder;
  private String output;

  @BeforeAll
  static void compile(@TempDir Path sources) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", "", "-d", "" + classes));
    for (String line : OTHER_LIBRARY.lines().toList()) {
      String[] words = line.replace(" abstract", "").split(" ", 4);
      String text = "package io.netty." + line.replaceFirst(" ", "; public ");
      arguments.add("" + Files.writeString(sources.resolve(words[2] + ".java"), text));
    }
    arguments.add("" + Files.writeString(sources.resolve("Application.java"), APPLICATION));
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new))).isZero();
  }

  private int port(Path... paths) {
    return port(List.of(), paths);
  }

  private int port(List<String> options, Path... paths) {
    var text = new StringWriter();
    var writer = new PrintWriter(text, true);
    String[] arguments =
        Stream.of(List.of("port"), options, List.of(paths))
            .flatMap(List::stream)
            .map(Object::toString)
            .toArray(String[]::new);
    int exitCode = Eddy.commandLine().setOut(writer).setErr(writer).execute(arguments);
    output = text.toString();
    return exitCode;
  }

  private int port(byte[] jar) throws IOException {
    return port(Files.write(folder.resolve("app.jar"), jar));
  }

  private static Path file(String name) {
    return classes.resolve(name + ".class");
  }

  private static byte[] bytes(String name) throws IOException {
    return Files.readAllBytes(file(name));
  }

  private static byte[] jar(Map<String, byte[]> entries) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (var entry : new TreeMap<>(entries).entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] subclass(String name, String parent) {
    return ClassFile.of()
        .build(ClassDesc.of(name), type -> type.withSuperclass(ClassDesc.of(parent)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Http3     | handler.codec.http3.Http3FrameCodec is missing
          Reference | channel.Channel.unsafe(): Object is missing
          Heir      | channel.ChannelInboundHandlerAdapter.vanished(): void is missing
          Stranger  | channel.ChannelInboundHandlerAdapter.gone: int is missing
          Kind      | channel.ChannelFuture is an interface, not a class
          Instance  | buffer.Unpooled.buffer(): ByteBuf is static
          Extender  | buffer.Unpooled cannot be extended
          Overrider | util.AbstractConstant.name(): String is final, but is overridden
          Lazy      | channel.ChannelInitializer.initChannel(Channel): void is abstract, and is not implemented
          Outsider  | channel.ChannelInitializer.initChannel(Channel): void is protected
          Super     | channel.ChannelInitializer.initChannel(Channel): void is abstract, but is called through super
          Maker     | channel.SimpleChannelInboundHandler is abstract, but is instantiated
          Assigner  | channel.ChannelOption.SO_LINGER: ChannelOption is final, but is assigned
          Hidden    | channel.HalfContext is not public
          Lambda    | util.concurrent.GenericFutureListener.operationComplete(Future): void is abstract, and is not implemented
          """)
  void eachProblemIsNamedWithItsUser(String user, String problem) {
    assertThat(port(file(user), file("Fine"))).isEqualTo(1);
    assertThat(output)
        .contains("io.netty." + problem + "\n    used by " + user + " (")
        .doesNotContain("used by Fine");
  }

  @ParameterizedTest
  @CsvSource({
    "Upcast, ReadTimeoutHandler, io.netty.channel.ChannelInitializer",
    "Beside, ReadTimeoutHandler, io.netty.channel.ChannelInitializer",
    "Declared, ReadTimeoutHandler, io.netty.channel.ChannelInitializer",
    "Argument, IdleStateEvent, java.lang.Runnable",
    "Field, IdleStateEvent, java.lang.Runnable",
    "Element, IdleStateEvent, java.lang.Runnable",
    "Array, IdleStateEvent, java.lang.Runnable",
    "Branch, IdleStateEvent, java.lang.Runnable",
    "Loop, IdleStateEvent, java.lang.Runnable",
    "Caught, IdleStateEvent, java.lang.Runnable",
    "Handle, IdleStateEvent, java.lang.Runnable",
    "Returned, IdleStateEvent, io.netty.util.IntSupplier"
  })
  void aSupertypeThatEddysClassLacksIsNoticed(String user, String type, String supertype) {
    assertThat(port(file(user))).as(output).isEqualTo(1);
    assertThat(output)
        .contains(type + " is not a subtype of " + supertype + "\n    used by " + user + " (")
        .contains(": 1 problem.");
  }

  @Test
  void aCastOrAnInterfaceOfTheUsersOwnClassIsNoProblem() {
    assertThat(port(file("Cast"), file("Either"), file("Task"), file("Chore"))).as(output).isZero();
  }

  @Test
  void everyMethodOfRealCodeCanBeFollowed() throws Exception {
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    try (Stream<Path> files = Files.walk(base.resolve("java/util"))) {
      Set<Upcasts.Upcast> found = new HashSet<>();
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList())
        found.addAll(Upcasts.in(ClassFile.of().parse(file)));
      assertThat(found).contains(new Upcasts.Upcast("java/util/ArrayList", "java/util/List"));
      for (Upcasts.Upcast upcast : found)
        assertThat(load(upcast.to())).isAssignableFrom(load(upcast.from()));
    }
  }

  @Test
  void aMethodWithTooManySlotsToFollowIsRefused() throws IOException {
    ClassDesc channel = ClassDesc.of("io.netty.channel.Channel");
    byte[] huge =
        ClassFile.of()
            .build(
                ClassDesc.of("Huge"),
                type ->
                    type.withMethodBody(
                        "wide",
                        MethodTypeDesc.of(ConstantDescs.CD_void, channel),
                        ClassFile.ACC_STATIC,
                        code -> {
                          for (int i = 0; i < 10_000; i++) code.aload(0).astore(60_000);
                          code.return_();
                        }));
    assertRefused(jar(Map.of("Huge.class", huge)), "wide has too many paths to follow");
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, null);
  }

  @Test
  void aShadedNettyIsPointedOutAndCanBeChecked() throws IOException {
    Path jar =
        Files.write(
            folder.resolve("shaded.jar"),
            jar(
                Map.of(
                    "A.class", subclass("A", "my.netty.buffer.ByteBuf"),
                    "B.class", subclass("B", "my.netty.util.Recycler"))));
    assertThat(port(jar)).isEqualTo(2);
    assertThat(output).contains("--prefix my.netty\n", "Cannot tell");
    assertThat(port(jar, file("Fine"))).isZero();
    assertThat(output).contains("--prefix my.netty\n");
    assertThat(port(List.of("--prefix", "my.netty"), jar)).isEqualTo(1);
    assertThat(output).contains("my.netty.util.Recycler is missing", "Instead: allocate");
    assertThat(port(List.of("--prefix", "my/netty"), jar)).isEqualTo(2);
    assertThat(output).contains("must be a package");
  }

  @Test
  void aClassForANewerJavaIsRefusedUnlessNoJvmWouldLoadIt() throws IOException {
    byte[] newer = bytes("Fine");
    ByteBuffer.wrap(newer).putChar(6, (char) (ClassFile.JAVA_25_VERSION + 74));
    assertRefused(jar(Map.of("Fine.class", newer)), "is compiled for Java 99. Set JAVA_HOME");
    Path versions = Files.createDirectories(folder.resolve("my classes/META-INF/versions/99"));
    Files.write(versions.resolve("Fine.class"), newer);
    Files.write(folder.resolve("my classes/APP.EAR"), jar(Map.of("Fine.class", bytes("Fine"))));
    assertThat(port(folder.resolve("my classes"))).as(output).isZero();
  }

  @Test
  void nettysOwnClassesAreNeitherCheckedNorLinkedAgainst() {
    assertThat(port(file("Fine"), classes.resolve("io"))).as(output).isZero();
    assertThat(output).endsWith("Links against Eddy. Netty is used by 1 of 1 class.\n");
    assertThat(port(classes)).isEqualTo(1);
    assertThat(output).contains("Http3FrameCodec is missing", "Instead: Eddy has no HTTP/3");
    assertThat(port(classes.resolve("io"))).isEqualTo(2);
  }

  @Test
  void aSupertypeThatWasNotGivenLeavesTheAnswerOpen() throws IOException {
    ClassDesc handler = ClassDesc.of("io.netty.channel.ChannelHandler");
    byte[] heir =
        ClassFile.of()
            .build(
                ClassDesc.of("Heir"),
                type ->
                    type.withSuperclass(ClassDesc.of("Base"))
                        .withInterfaceSymbols(handler, ClassDesc.of("java.lang.Runnable")));
    assertThat(port(jar(Map.of("Heir.class", heir)))).isEqualTo(2);
    assertThat(output).contains("supertypes:\n    Base\n", "Cannot tell");
  }

  @Test
  void nestedJarsAreReadAndInheritFromEachOther() throws IOException {
    byte[] war =
        jar(
            Map.of(
                "WEB-INF/classes/Fine.class", bytes("Fine"),
                "__MACOSX/._Fine.class", new byte[4],
                "WEB-INF/lib/lib.jar", jar(Map.of("Heir.class", bytes("Heir")))));
    assertThat(port(jar(Map.of("web.war", war)))).isEqualTo(1);
    assertThat(output).contains("vanished(): void is missing\n    used by Heir (lib.jar)");
  }

  @ParameterizedTest
  @CsvSource({"true,21,1", "true,99,0", "false,21,0"})
  void theVersionThatThisJvmWouldLoadIsChecked(boolean multi, int release, int exitCode)
      throws IOException {
    Map<String, byte[]> entries =
        Map.of(
            "META-INF/MANIFEST.MF",
            ("Multi-Release: " + multi + "\n").getBytes(UTF_8),
            "Http3.class",
            subclass("Http3", "java.lang.Object"),
            "META-INF/versions/" + release + "/Http3.class",
            bytes("Http3"));
    assertThat(port(jar(entries))).isEqualTo(exitCode);
    assertThat(output).contains("of 1 class.");
  }

  @Test
  void namesCannotSteerTheTerminal() throws IOException {
    assertThat(port(jar(Map.of("A.class", subclass("A\033c\n", "io.netty.B"))))).isEqualTo(1);
    assertThat(output).contains("used by A?c? (app.jar)");
    assertRefused(jar(Map.of("\033c.class", new byte[9])), "!/?c.class is not a readable class");
  }

  private void assertRefused(byte[] jar, String reason) throws IOException {
    assertThat(port(jar)).as(output).isEqualTo(2);
    assertThat(output.lines()).singleElement().asString().contains("app.jar", reason);
  }

  @Test
  void damageIsOneLineThatSaysWhere() throws IOException {
    byte[] whole = jar(Map.of("Fine.class", bytes("Fine")));
    byte[] cut = Arrays.copyOf(whole, whole.length - 30);
    assertRefused(cut, "app.jar is not a readable jar");
    assertRefused(jar(Map.of("lib/cut.jar", cut)), "!/lib/cut.jar is not a readable jar");
    assertRefused(withDirectoryField(whole, 16, 0), "Fine.class is damaged");
    assertRefused(withDirectoryField(whole, 24, 10), "Fine.class is damaged");
    assertRefused(
        jar(Map.of("A.class", subclass("A", "B"), "B.class", subclass("B", "A"))),
        "extends itself");
    assertThat(port(folder.resolve("absent"))).isEqualTo(2);
    assertThat(output).contains("absent does not exist");
    Files.createSymbolicLink(folder.resolve("self"), folder);
    assertThat(port(folder)).isEqualTo(2);
    assertThat(output).contains("self leads in a circle");
  }

  @Test
  void bombsAreRefused() throws IOException {
    byte[] nested = jar(Map.of("Fine.class", bytes("Fine")));
    assertRefused(withDirectoryField(nested, 24, 17 << 20), "16 MiB for one class");
    assertRefused(withDirectoryField(jar(Map.of("a.jar", nested)), 24, 1 << 30), "zip bomb");
    for (int depth = 0; depth < 5; depth++) nested = jar(Map.of("a.jar", nested));
    assertRefused(nested, "more than 4 jars deep");
  }

  /** Changes the first entry's record in the central directory: 16 is its CRC, and 24 its size. */
  private static byte[] withDirectoryField(byte[] jar, int offset, int value) {
    var copy = ByteBuffer.wrap(jar.clone()).order(ByteOrder.LITTLE_ENDIAN);
    return copy.putInt(copy.getInt(jar.length - 6) + offset, value).array();
  }

  @Test
  void noDamageToAClassEndsInAStackTrace() throws IOException {
    var random = new Random(1);
    for (int round = 0; round < 100; round++) {
      byte[] damaged = bytes(round % 2 == 0 ? "Fine" : "Reference");
      damaged[random.nextInt(damaged.length)] =
          (byte) random.nextInt(random.nextBoolean() ? 40 : 256);
      port(Files.write(folder.resolve("A.class"), damaged));
      assertThat(output).as("round " + round).isNotEmpty().doesNotContain("\tat ");
    }
  }

  @Test
  void codeThatUsesOnlyEddyLinksWhicheverOfItsModulesItUses() throws IOException {
    Map<String, byte[]> ported =
        Map.of(
            "A.class", subclass("A", "io.eddy.micrometer.EddyMetrics"),
            "B.class", subclass("B", "io.eddy.buffer.ByteBuf"),
            "io/eddy/examples/C.class", subclass("io.eddy.examples.C", "B"));
    assertThat(port(jar(ported))).isZero();
    assertThat(output.strip()).isEqualTo("Links against Eddy. Netty is used by 0 of 3 classes.");
  }
}
