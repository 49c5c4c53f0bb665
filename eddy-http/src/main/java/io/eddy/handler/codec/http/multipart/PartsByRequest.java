package io.eddy.handler.codec.http.multipart;

import io.eddy.handler.codec.http.HttpRequest;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers each request's parts for as long as the request is reachable, so that a long-lived
 * factory does not keep forgotten files. Any thread may use it.
 */
final class PartsByRequest {
  /** Compares by identity, as different requests may be equal. */
  private static final class Key extends WeakReference<HttpRequest> {
    private final int hash;

    Key(HttpRequest request) {
      super(request);
      hash = System.identityHashCode(request);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other == this || (other instanceof Key key && hash == key.hash && refersTo(key.get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private record Parts(Set<InterfaceHttpData> all, Cleaner.Cleanable forget) {}

  private final Map<Key, Parts> requests = new ConcurrentHashMap<>();

  void add(HttpRequest request, HttpData part) {
    requests.computeIfAbsent(new Key(request), key -> watch(request, key)).all().add(part);
  }

  private Parts watch(@Nullable HttpRequest request, Key key) {
    return new Parts(
        Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>(4))),
        // Parts that are made for no request stay until they are cleaned.
        request == null
            ? () -> requests.remove(key)
            : TemporaryFiles.CLEANER.register(request, () -> requests.remove(key)));
  }

  void remove(HttpRequest request, InterfaceHttpData part) {
    Parts parts = requests.get(new Key(request));
    if (parts != null) parts.all().remove(part);
  }

  void release(HttpRequest request) {
    release(requests.remove(new Key(request)));
  }

  private static void release(@Nullable Parts parts) {
    if (parts == null) return;
    parts.forget().clean();
    parts
        .all()
        .forEach(part -> {
          if (part.refCnt() > 0) part.release();
        });
  }

  void releaseAll() {
    requests.keySet().forEach(key -> release(requests.remove(key)));
  }
}
