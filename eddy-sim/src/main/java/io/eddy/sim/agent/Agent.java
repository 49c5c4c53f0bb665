package io.eddy.sim.agent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Patches the classes that are loaded, and each later one, for the rest of the JVM's life. */
public final class Agent implements ClassFileTransformer {
  private static final String SIMULATOR = nameOf(Agent.class).replace("agent/Agent", "");

  private static @Nullable Instrumentation instrumentation;

  private final List<Site> sites;
  private final Set<Site> applied = ConcurrentHashMap.newKeySet();

  /** The JVM drops what a transformer throws. */
  private volatile @Nullable IllegalStateException failure;

  private Agent(List<Site> sites) {
    this.sites = sites;
  }

  /**
   * Installs the hooks of these classes, which are in the package of {@code home}. Call it once.
   */
  public static Agent install(Lookup home, List<Class<?>> hookClasses)
      throws IOException,
          InterruptedException,
          ReflectiveOperationException,
          UnmodifiableClassException {
    if (Class.forName(Object.class.getModule(), Gate.NAME) != null)
      throw new IllegalStateException("Another copy of the simulator has patched this JVM");
    instrumentation = Attach.instrumentation();
    for (Class<?> hooks : hookClasses) home.ensureInitialized(hooks);
    List<Method> hooks =
        hookClasses.stream()
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> method.isAnnotationPresent(Hook.class))
            .toList();
    Gate.define(home, hooks);
    var agent = new Agent(hooks.stream().flatMap(hook -> Site.of(hook).stream()).toList());
    agent.patchLoadedClasses();
    return agent;
  }

  static Instrumentation instrumentation() {
    return requireNonNull(instrumentation);
  }

  private void patchLoadedClasses() throws UnmodifiableClassException {
    List<Site> inMembers = sites.stream().filter(Site::isInMember).toList();
    for (Site site : inMembers) Internals.type(site.owner().replace('/', '.'));
    rehearse();
    instrumentation().addTransformer(this, true);
    // The JVM shows a transformer no class that the transformer itself loads, hence the rounds.
    Set<Class<?>> seen = new HashSet<>();
    for (var due = unseenClassesToPatch(seen); due.length > 0; due = unseenClassesToPatch(seen))
      instrumentation().retransformClasses(due);
    verify();
    List<Site> missing = inMembers.stream().filter(site -> !applied.contains(site)).toList();
    if (!missing.isEmpty())
      throw new IllegalStateException("This JDK differs from JDK 25: it lacks " + missing);
  }

  /** Loads what patching needs, which could not be loaded while it is being patched itself. */
  private void rehearse() {
    for (Class<?> sample : List.of(Thread.class, LockSupport.class)) {
      try (var in = sample.getResourceAsStream(sample.getSimpleName() + ".class")) {
        Patcher.patch(nameOf(sample), in.readAllBytes(), Site.Origin.JDK, sites, _ -> {});
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }
  }

  private Class<?>[] unseenClassesToPatch(Set<Class<?>> seen) {
    return Arrays.stream(instrumentation().getAllLoadedClasses())
        .filter(loaded -> seen.add(loaded) && instrumentation().isModifiableClass(loaded))
        .filter(this::mayNeedPatch)
        .toArray(Class<?>[]::new);
  }

  private boolean mayNeedPatch(Class<?> loaded) {
    String name = nameOf(loaded);
    if (isSimulators(name, loaded.getProtectionDomain())) return false;
    Site.Origin origin = originOf(loaded.getClassLoader());
    List<Site> own = sites.stream().filter(site -> site.appliesTo(name, origin)).toList();
    return own.stream().anyMatch(Site::isInMember)
        || (!own.isEmpty()
            && LoadedClasses.uses(loaded, own.stream().map(Site::member).collect(toSet())));
  }

  /** Tests may share the simulator's package, and a merged jar gives programs its domain. */
  private static boolean isSimulators(String name, @Nullable ProtectionDomain domain) {
    return domain == Agent.class.getProtectionDomain() && name.startsWith(SIMULATOR);
  }

  private static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private static Site.Origin originOf(@Nullable ClassLoader loader) {
    boolean isJdk = loader == null || loader == ClassLoader.getPlatformClassLoader();
    return isJdk ? Site.Origin.JDK : Site.Origin.PROGRAM;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (name == null || isSimulators(name, domain) || loader instanceof ProcessLoader) return null;
    try {
      return Patcher.patch(name, classFile, originOf(loader), sites, applied::add);
    } catch (RuntimeException | LinkageError broken) {
      failure = new IllegalStateException("The simulator's agent could not patch " + name, broken);
      return null;
    }
  }

  byte[] patchForProcess(String name, byte[] classFile) {
    byte[] patched = Patcher.patch(name, classFile, Site.Origin.PROCESS, sites, _ -> {});
    return patched == null ? classFile : patched;
  }

  /** Throws if a class could not be patched, and so would use the real clock or threads. */
  public void verify() {
    IllegalStateException unpatched = failure;
    if (unpatched != null) throw unpatched;
  }
}
