package io.eddy.differential;

import java.io.IOException;
import java.io.InputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** The interpreter is compiled against Netty, and relocated to Eddy as a ported library is. */
enum Library {
  NETTY,
  EDDY;

  private static final String INTERPRETER = Library.class.getPackageName() + ".interpreter.";
  private static final ClassLoader RELOCATED = new Relocator();

  Runner open(Medium medium) throws ReflectiveOperationException {
    ClassLoader loader = this == EDDY ? RELOCATED : Library.class.getClassLoader();
    return loader
        .loadClass(INTERPRETER + "Interpreter")
        .asSubclass(Runner.class)
        .getConstructor(Medium.class)
        .newInstance(medium);
  }

  private static final class Relocator extends ClassLoader {
    private static final Remapper PREFIX =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return name.replace("io/netty/", "io/eddy/");
          }
        };

    Relocator() {
      super(Library.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (!name.startsWith(INTERPRETER)) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
        var writer = new ClassWriter(0);
        new ClassReader(original).accept(new ClassRemapper(writer, PREFIX), 0);
        byte[] relocated = writer.toByteArray();
        return defineClass(name, relocated, 0, relocated.length);
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
  }
}
