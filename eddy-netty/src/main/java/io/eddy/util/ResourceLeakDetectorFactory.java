package io.eddy.util;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.monitor.Incident;
import io.eddy.monitor.Monitor;
import io.eddy.monitor.Observer;
import org.jspecify.annotations.Nullable;

/** Makes leak detectors. Any thread may call it. */
public abstract class ResourceLeakDetectorFactory {
  private static final int SAMPLING_INTERVAL = 128;

  // Guarded by the class.
  private static @Nullable ResourceLeakDetectorFactory chosen;
  private static @Nullable Observer bufferLeaks;

  public ResourceLeakDetectorFactory() {}

  public static synchronized ResourceLeakDetectorFactory instance() {
    if (chosen == null) chosen = new Standard();
    return chosen;
  }

  /** The factory's detector for {@link ByteBuf} hears of the leaks that Eddy finds from now on. */
  public static synchronized void setResourceLeakDetectorFactory(
      ResourceLeakDetectorFactory factory) {
    chosen = requireNonNull(factory, "factory");
    if (bufferLeaks != null) Monitor.removeObserver(bufferLeaks);
    if (factory instanceof Standard) return;
    bufferLeaks = new BufferLeaks(factory.newResourceLeakDetector(ByteBuf.class));
    Monitor.addObserver(bufferLeaks);
  }

  public final <T> ResourceLeakDetector<T> newResourceLeakDetector(Class<T> type) {
    return newResourceLeakDetector(type, SAMPLING_INTERVAL);
  }

  public <T> ResourceLeakDetector<T> newResourceLeakDetector(Class<T> type, int samplingInterval) {
    return newResourceLeakDetector(type, samplingInterval, Long.MAX_VALUE);
  }

  public abstract <T> ResourceLeakDetector<T> newResourceLeakDetector(
      Class<T> type, int samplingInterval, long maxActive);

  private static final class Standard extends ResourceLeakDetectorFactory {
    @Override
    public <T> ResourceLeakDetector<T> newResourceLeakDetector(
        Class<T> type, int samplingInterval, long maxActive) {
      return new ResourceLeakDetector<>(type);
    }
  }

  private record BufferLeaks(ResourceLeakDetector<ByteBuf> detector) implements Observer {
    @Override
    public void happened(Incident incident) {
      if (incident instanceof Incident.Leaked leak) {
        detector.leaked(leak.buffers() + " buffer(s), last seen in " + leak.handler());
      }
    }
  }
}
