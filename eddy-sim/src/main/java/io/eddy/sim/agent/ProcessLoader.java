package io.eddy.sim.agent;

import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.classfile.ClassFile.ACC_TRANSIENT;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.module.ModuleFinder;
import java.lang.reflect.AccessFlag;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Loads a program and its libraries afresh, so that their static fields belong to one run of one
 * host. The JDK and Eddy are shared. Objects get hash codes that the seed decides.
 */
public final class ProcessLoader extends ClassLoader {
  /** Eddy's own packages. The root is not spelled out, since the bridge renames it. */
  private static final Pattern EDDY =
      Pattern.compile(
          Pattern.quote(ProcessLoader.class.getPackageName().replace("sim.agent", ""))
              + "(bootstrap|bridge|buffer|channel|handler|internal|monitor|resolver|sim|util)\\..*");

  private static final Set<String> JDK_PACKAGES =
      ModuleFinder.ofSystem().findAll().stream()
          .flatMap(module -> module.descriptor().packages().stream())
          .collect(toSet());

  /** For each main class, the patched class files by name. Empty means that a class is shared. */
  private static final ClassValue<Map<String, Optional<byte[]>>> CLASS_FILES =
      new ClassValue<>() {
        @Override
        protected Map<String, Optional<byte[]>> computeValue(Class<?> main) {
          return new ConcurrentHashMap<>();
        }
      };

  private static final String HASH = "eddy$hash";

  private final Agent agent;
  private final Map<String, Optional<byte[]>> classFiles;

  public ProcessLoader(Agent agent, Class<?> main) {
    super("process", main.getClassLoader());
    this.agent = agent;
    classFiles = CLASS_FILES.get(main);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) return loaded;
    byte[] classFile = classFiles.computeIfAbsent(name, this::read).orElse(null);
    if (classFile == null) return getParent().loadClass(name);
    return defineClass(name, classFile, 0, classFile.length);
  }

  private static boolean isShared(String name) {
    int dot = name.lastIndexOf('.');
    return EDDY.matcher(name).matches()
        || (dot > 0 && JDK_PACKAGES.contains(name.substring(0, dot)));
  }

  private Optional<byte[]> read(String name) {
    if (isShared(name)) return Optional.empty();
    String path = name.replace('.', '/');
    try (InputStream in = getParent().getResourceAsStream(path + ".class")) {
      if (in == null) return Optional.empty();
      return Optional.of(withSeededHashCode(agent.patchForProcess(path, in.readAllBytes())));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private byte[] withSeededHashCode(byte[] classFile) {
    ClassModel model = ClassFile.of().parse(classFile);
    if (!hasIdentityHashFromSharedClass(model)) return classFile;
    ClassDesc self = model.thisClass().asSymbol();
    return ClassFile.of()
        .transformClass(model, ClassTransform.endHandler(builder -> addHashCode(builder, self)));
  }

  private boolean hasIdentityHashFromSharedClass(ClassModel model) {
    String parent = model.superclass().orElseThrow().asInternalName().replace('/', '.');
    boolean declaresOwn =
        model.methods().stream()
            .anyMatch(method ->
                method.methodName().equalsString("hashCode")
                    && method.methodType().equalsString("()I"));
    if (model.flags().has(AccessFlag.INTERFACE) || declaresOwn || !isShared(parent)) return false;
    try {
      return getParent().loadClass(parent).getMethod("hashCode").getDeclaringClass()
          == Object.class;
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return false; // Defining the class will say what is missing.
    }
  }

  /** Adds {@code int hashCode() { return hash = seededHash(hash); }}. */
  private static void addHashCode(ClassBuilder builder, ClassDesc self) {
    builder.withField(HASH, CD_int, ACC_PRIVATE | ACC_TRANSIENT | ACC_SYNTHETIC);
    builder.withMethodBody(
        "hashCode",
        MethodTypeDesc.of(CD_int),
        ACC_PUBLIC | ACC_SYNTHETIC,
        code ->
            code.aload(0)
                .dup()
                .getfield(self, HASH, CD_int)
                .invokestatic(Gate.CLASS, "seededHash", MethodTypeDesc.of(CD_int, CD_int))
                .dup_x1()
                .putfield(self, HASH, CD_int)
                .ireturn());
  }
}
