package io.eddy;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.eddy");

  /** Lowest first. A package may use its own layer and those before it. */
  private static final List<String> LAYERS =
      List.of(
          "util util.internal",
          "util.concurrent util.concurrent.internal",
          "monitor",
          "internal.monitor",
          "internal.memory",
          "buffer resolver",
          "channel channel.internal channel.socket channel.unix",
          "internal.driver internal.pipeline",
          "internal.loop",
          "internal.flow",
          "internal.socket internal.selector internal.linux",
          "internal.epoll internal.uring",
          "channel.nio channel.socket.nio channel.epoll channel.uring channel.embedded channel.local channel.group",
          "bootstrap",
          "channel.pool");

  /**
   * Monitor looks into everything, EventLoopGroup.create() has to name the drivers somewhere, and
   * the last six keep Netty's package.
   */
  private static final Set<String> ASSEMBLERS =
      Set.of(
          "Monitor",
          "Transport",
          "EventLoopGroupBuilder",
          "HashedWheelTimer",
          "AsyncMapping",
          "PendingWriteQueue",
          "AbstractCoalescingBufferQueue",
          "DefaultEventLoop",
          "ResourceLeakDetector");

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().substring("io.eddy.".length());
    for (int i = 0; i < LAYERS.size(); i++) {
      if (List.of(LAYERS.get(i).split(" ")).contains(name)) return i;
    }
    throw new AssertionError(name + " is in no layer");
  }

  @Test
  void packagesDependOneWay() {
    List<String> upward = new ArrayList<>();
    for (JavaClass type : CORE) {
      String outermost = type.getName().replaceAll(".*\\.|\\$.*", "");
      if (!type.getPackageName().startsWith("io.eddy.") || ASSEMBLERS.contains(outermost)) continue;
      for (var dependency : type.getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass().getBaseComponentType();
        if (target.getPackageName().startsWith("io.eddy.") && layerOf(target) > layerOf(type))
          upward.add(dependency.getDescription());
      }
    }
    assertThat(CORE.size()).isGreaterThan(100);
    assertThat(upward).isEmpty();
  }

  @Test
  void flowControlKnowsNoSocket() {
    noClasses()
        .that()
        .resideInAPackage("io.eddy.internal.flow")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.eddy.internal.driver", "io.eddy.internal.socket")
        .check(CORE);
  }

  @Test
  void onlyTheSocketsAndTheirPublicNamesKnowAConnectionChannel() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "..internal.socket", "..socket.nio", "..channel.epoll", "..channel.uring")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("ConnectionChannel")
        .check(CORE);
  }

  /** Lowest first. A part may use those of its own rank and below. */
  private static final List<String> FLOW_PARTS =
      List.of(
          "ProgressWatch Broadcast Backlog",
          "Charge HeldInput Outbox PausedReaders WriterWait",
          "MessageOutbox ForwardingOutbox OffloadedMessages StreamBacklog",
          "Conduit",
          "Sender Flow BacklogFlow QueuedChannel",
          "Inbox",
          "Backpressure",
          "FlowChannel ChannelFlow TransitWrite",
          "DuplexFlowChannel NestedChannel");

  @Test
  void thePartsOfFlowControlDependOneWay() {
    List<String> upward = new ArrayList<>();
    for (JavaClass type : CORE.that(resideInAPackage("io.eddy.internal.flow"))) {
      for (var dependency : type.getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass().getBaseComponentType();
        if (target.getPackageName().equals(type.getPackageName()) && rankOf(target) > rankOf(type))
          upward.add(dependency.getDescription());
      }
    }
    assertThat(upward).isEmpty();
  }

  private static int rankOf(JavaClass part) {
    String name = part.getName().replaceAll(".*\\.|\\$.*", "");
    for (int i = 0; i < FLOW_PARTS.size(); i++) {
      if (List.of(FLOW_PARTS.get(i).split(" ")).contains(name)) return i;
    }
    throw new AssertionError(name + " has no rank");
  }

  @Test
  void nothingReachesIntoTheJdk() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("sun..", "jdk.internal..")
        .check(CORE);
  }
}
