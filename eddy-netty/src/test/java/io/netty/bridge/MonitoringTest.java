package io.netty.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.channel.EventLoopGroup;
import io.netty.internal.monitor.Observers;
import io.netty.micrometer.EddyMetrics;
import io.netty.monitor.Incident;
import io.netty.monitor.Monitor;
import io.netty.monitor.Observer;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.ResourceLeakDetectorFactory;
import io.netty.util.ResourceLeakTracker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
  @Test
  void aBlockedLoopIsReportedUnderEddysNames(@TempDir Path folder) throws Exception {
    var blocked = new CompletableFuture<Incident.LoopBlocked>();
    var observer =
        new Observer() {
          @Override
          public void happened(Incident incident) {
            if (incident instanceof Incident.LoopBlocked block) blocked.complete(block);
          }
        };
    var registry = new SimpleMeterRegistry();
    Monitor.addObserver(observer);
    try (var recording = new Recording();
        var metrics = new EddyMetrics();
        var group =
            EventLoopGroup.builder().loops(1).reportBlockedAfter(Duration.ofMillis(50)).build()) {
      recording.start();
      metrics.bindTo(registry);
      group.submit(() -> blocked.get(60, TimeUnit.SECONDS)).get();
      assertThat(blocked.get().handler()).startsWith(MonitoringTest.class.getName());
      assertThat(registry.find("eddy.loop.blocks").meters()).isNotEmpty();
      recording.dump(folder.resolve("events.jfr"));
    } finally {
      Monitor.removeObserver(observer);
    }
    assertThat(RecordingFile.readAllEvents(folder.resolve("events.jfr")))
        .anyMatch(event -> event.getEventType().getName().equals("io.eddy.LoopBlocked"));
  }

  @Test
  void aFrameworksDetectorHearsOfLeakedBuffers() {
    var reports = new ArrayList<String>();
    ResourceLeakDetectorFactory before = ResourceLeakDetectorFactory.instance();
    ResourceLeakDetectorFactory.setResourceLeakDetectorFactory(
        new ResourceLeakDetectorFactory() {
          @Override
          public <T> ResourceLeakDetector<T> newResourceLeakDetector(
              Class<T> type, int interval, long most) {
            return new ResourceLeakDetector<>(type) {
              @Override
              protected void reportTracedLeak(String name, String records) {
                reports.add(name + ": " + records);
              }
            };
          }
        });
    try {
      Observers.report(new Incident.Leaked("Culprit", 2, 128));
    } finally {
      ResourceLeakDetectorFactory.setResourceLeakDetectorFactory(before);
    }
    Observers.report(new Incident.Leaked("Later", 1, 64));
    assertThat(reports).containsExactly("ByteBuf: 2 buffer(s), last seen in Culprit");
  }

  @Test
  void aTrackerClosesOnce() {
    var detector = ResourceLeakDetectorFactory.instance().newResourceLeakDetector(Object.class);
    var object = new Object();
    assertThat(detector.track(object)).isNull();
    ResourceLeakTracker<Object> tracker = detector.trackForcibly(object);
    assertThat(List.of(tracker.close(object), tracker.close(object))).containsExactly(true, false);
  }
}
