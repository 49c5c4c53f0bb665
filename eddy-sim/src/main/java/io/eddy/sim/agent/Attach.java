package io.eddy.sim.agent;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Gets the JVM's {@link Instrumentation}. It uses only the JDK, since it is copied out alone. */
public final class Attach {
  private static volatile @Nullable Instrumentation given;

  private Attach() {}

  /** The JVM calls this for {@code -javaagent}. */
  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    given = instrumentation;
  }

  /** The JVM calls this once {@link #main} has attached. */
  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    given = instrumentation;
  }

  /** Takes a process id and a jar. It runs in a second JVM, since none may attach to itself. */
  public static void main(String[] args) throws Exception {
    VirtualMachine target = VirtualMachine.attach(args[0]);
    try {
      target.loadAgent(args[1]);
    } finally {
      target.detach();
    }
  }

  static Instrumentation instrumentation()
      throws IOException, InterruptedException, ReflectiveOperationException {
    Instrumentation known = given;
    if (known != null) return known;
    Path jar = writeJar();
    var launcher =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                jar.toString(),
                Attach.class.getName(),
                Long.toString(ProcessHandle.current().pid()),
                jar.toString())
            .redirectErrorStream(true);
    // Those are for this JVM. A debugger's would make the second one wait, or want the same port.
    launcher.environment().keySet().removeIf(name -> name.matches(".*JAVA_(TOOL_)?OPTIONS"));
    Process attacher = launcher.start();
    String output;
    try (var reader = attacher.inputReader()) {
      output = reader.readAllAsString();
    }
    if (attacher.waitFor() != 0) throw new IOException("Could not attach: " + output);
    // The JVM called the system loader's copy of this class, which may be another.
    var field =
        ClassLoader.getSystemClassLoader()
            .loadClass(Attach.class.getName())
            .getDeclaredField("given");
    field.setAccessible(true);
    return (Instrumentation) field.get(null);
  }

  private static Path writeJar() throws IOException {
    var manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Agent-Class", Attach.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    Path jar = Files.createTempFile("eddy-sim-agent", ".jar");
    jar.toFile().deleteOnExit();
    String entry = Attach.class.getName().replace('.', '/') + ".class";
    try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        InputStream own = Attach.class.getResourceAsStream("/" + entry)) {
      out.putNextEntry(new JarEntry(entry));
      own.transferTo(out);
    }
    return jar;
  }
}
