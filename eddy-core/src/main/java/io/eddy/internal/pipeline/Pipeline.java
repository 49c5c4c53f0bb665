package io.eddy.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerAdapter;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.ChannelPipelineException;
import io.eddy.channel.ChannelPromise;
import io.eddy.util.concurrent.EventExecutor;
import io.eddy.util.concurrent.EventExecutorGroup;
import io.eddy.util.internal.Claimable;
import io.eddy.util.internal.Essential;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The list of handlers. A change takes two steps: the caller lists or unlists a link under the
 * lock, and then the loop starts or stops its events and tells the handler.
 */
final class Pipeline implements ChannelPipeline {
  private final BaseChannel channel;

  /** The list is a ring. Events start from this link, and so do operations, and both end at it. */
  private final Context ends;

  /** The second steps that wait for the first registration, and null after it. Guarded by this. */
  private @Nullable List<Runnable> waiting = new ArrayList<>(2);

  Pipeline(BaseChannel channel) {
    this.channel = channel;
    ends = new Context(channel, "ends", Ends.INSTANCE);
    ends.setPrevious(ends);
    ends.setNext(ends);
    ends.events = Events.INBOUND | Events.OUTBOUND;
  }

  @Override
  public ChannelPipeline addFirst(
      @Nullable EventExecutorGroup group, @Nullable String name, ChannelHandler handler) {
    return add(group, null, true, name, handler);
  }

  @Override
  public ChannelPipeline addLast(
      @Nullable EventExecutorGroup group, @Nullable String name, ChannelHandler handler) {
    return add(group, null, false, name, handler);
  }

  @Override
  public ChannelPipeline addBefore(
      @Nullable EventExecutorGroup group,
      String base,
      @Nullable String name,
      ChannelHandler handler) {
    return add(group, requireNonNull(base, "baseName"), false, name, handler);
  }

  @Override
  public ChannelPipeline addAfter(
      @Nullable EventExecutorGroup group,
      String base,
      @Nullable String name,
      ChannelHandler handler) {
    return add(group, requireNonNull(base, "baseName"), true, name, handler);
  }

  private ChannelPipeline add(
      @Nullable EventExecutorGroup group,
      @Nullable String baseName,
      boolean after,
      @Nullable String name,
      ChannelHandler handler) {
    Context link;
    synchronized (this) {
      checkUnique(name, null);
      Context base = baseName != null ? existing(context(baseName), baseName) : ends;
      link = insertAfter(after ? base : base.previous, name, handler);
      if (group != null) link.offload(group, executorFrom(group));
      if (waiting != null) {
        waiting.add(() -> tellAdded(link));
        return this;
      }
      EarlyInput.stopFor(link, ends);
    }
    apply(link, null);
    return this;
  }

  private EventExecutor executorFrom(EventExecutorGroup group) {
    for (Context link = ends.next; link != ends; link = link.next) {
      if (link.callee() instanceof Offload offload && offload.group == group)
        return offload.executor;
    }
    return group.next();
  }

  private void checkUnique(@Nullable String name, @Nullable Context replaced) {
    Context namesake = name == null ? null : context(name);
    if (namesake != null && namesake != replaced)
      throw new IllegalArgumentException("Duplicate handler name: " + name);
  }

  private Context insertAfter(Context previous, @Nullable String name, ChannelHandler handler) {
    requireNonNull(handler, "handler");
    if (handler instanceof ChannelHandlerAdapter adapter
        && !Claimable.claim(adapter)
        && !adapter.isSharable()) {
      throw new ChannelPipelineException(
          handler.getClass().getName()
              + " is not @Sharable, so it can be added only once. Make one for each channel.");
    }
    var link = new Context(channel, name, handler);
    link.setPrevious(previous);
    link.setNext(previous.next);
    link.next.setPrevious(link);
    previous.setNext(link);
    return link;
  }

  @Override
  public ChannelPipeline remove(ChannelHandler handler) {
    remove(existing(context(handler), handler.getClass().getName()));
    return this;
  }

  @Override
  public ChannelHandler remove(String name) {
    return remove(existing(context(name), name));
  }

  @Override
  public <T extends ChannelHandler> T remove(Class<T> type) {
    return type.cast(remove(existing(context(type), type.getName())));
  }

  @Override
  public ChannelHandler removeFirst() {
    return remove(existing(firstContext(), "The pipeline is empty"));
  }

  @Override
  public ChannelHandler removeLast() {
    return remove(existing(lastContext(), "The pipeline is empty"));
  }

  private ChannelHandler remove(Context link) {
    return replace(link, null, null);
  }

  @Override
  public ChannelPipeline replace(
      ChannelHandler old, @Nullable String name, ChannelHandler handler) {
    replace(existing(context(old), old.getClass().getName()), name, requireNonNull(handler));
    return this;
  }

  @Override
  public ChannelHandler replace(String oldName, @Nullable String name, ChannelHandler handler) {
    return replace(existing(context(oldName), oldName), name, requireNonNull(handler));
  }

  @Override
  public <T extends ChannelHandler> T replace(
      Class<T> oldType, @Nullable String name, ChannelHandler handler) {
    return oldType.cast(
        replace(existing(context(oldType), oldType.getName()), name, requireNonNull(handler)));
  }

  private ChannelHandler replace(
      Context old, @Nullable String name, @Nullable ChannelHandler handler) {
    Context link;
    synchronized (this) {
      if (!old.listed) return old.handler; // Another thread got there first.
      checkUnique(name, old);
      link = handler == null ? null : insertAfter(old, name, handler);
      if (link != null && old.callee() instanceof Offload offload)
        link.offload(offload.group, offload.executor);
      old.listed = false;
      if (waiting != null) {
        unlink(old, link);
        waiting.add(() -> tellReplaced(link, old));
        return old.handler;
      }
      if (link != null) EarlyInput.stopFor(link, ends);
    }
    if (old.callee() instanceof Offload offload) {
      if (link == null) offload.leave(() -> apply(null, old));
      else offload.leaveForReplacement(() -> apply(link, null), () -> apply(link, old));
    } else {
      apply(link, old);
    }
    return old.handler;
  }

  private synchronized void unlink(Context old, @Nullable Context replacement) {
    old.listed = false;
    old.previous.setNext(old.next);
    old.next.setPrevious(old.previous);
    if (replacement == null) return;
    old.setNext(replacement);
    old.setPrevious(replacement);
  }

  /** The loop's step of a change. */
  private void apply(@Nullable Context fresh, @Nullable Context old) {
    if (!channel.inLoop() && channel.later(() -> apply(fresh, old))) return;
    if (old != null && !old.removed) {
      if (old.mayBeFiring()) Callers.note(ends);
      unlink(old, fresh);
      tellReplaced(fresh, old);
    } else if (fresh != null) {
      tellAdded(fresh);
    }
  }

  private void tellReplaced(@Nullable Context fresh, Context old) {
    if (fresh != null) tellAdded(fresh);
    if (old.added) callRemoved(old, old.callee());
    old.retire();
  }

  private void tellAdded(Context link) {
    if (!link.added) EarlyInput.endFor(link, ends);
    if (link.added || link.removed) return;
    link.added = true;
    int events = Events.handledBy(link.handler);
    link.events = link.callee() == link.handler ? events : Offload.widen(events);
    link.calls++;
    callAdded(link, link.callee());
    link.calls--;
  }

  void callAdded(Context link, ChannelHandler callee) {
    try {
      callee.handlerAdded(link);
    } catch (Throwable failure) {
      remove(link);
      report(link, ".handlerAdded threw, so it was removed", failure);
    }
  }

  void callRemoved(Context link, ChannelHandler callee) {
    try {
      callee.handlerRemoved(link);
    } catch (Throwable failure) {
      if (!(link.callee() instanceof Offload)) link.retire();
      report(link, ".handlerRemoved threw", failure);
    }
  }

  private void report(Context link, String problem, Throwable failure) {
    fireExceptionCaught(
        new ChannelPipelineException(link.handler.getClass().getName() + problem, failure));
  }

  /** Tells the handlers of the changes that were made before registration, in their order. */
  void start() {
    List<Runnable> changes;
    synchronized (this) {
      changes = waiting;
      waiting = null;
    }
    if (changes != null) changes.forEach(Runnable::run);
  }

  /**
   * Removes every handler, last first, once the last events have passed those that are offloaded.
   */
  void clear() {
    clearAfter(ends);
  }

  private void clearAfter(Context passed) {
    for (Context link = passed.next; link != ends; link = link.next) {
      if (link.callee() instanceof Offload offload) {
        Context reached = link;
        Essential goOn = () -> clearAfter(reached);
        offload.always(() -> channel.onLoopOrAfterIt(goOn));
        return;
      }
    }
    removeAll();
  }

  private void removeAll() {
    while (ends.previous != ends) {
      Context last = ends.previous;
      apply(null, last);
      if (last.callee() instanceof Offload offload) {
        offload.always(() -> channel.onLoopOrAfterIt(this::removeAll));
        return;
      }
    }
  }

  /** A handshake's input is not the program's, so turning auto-read off must not stop it. */
  void keepHandshakesReading() {
    for (Context link = ends.next; link != ends; link = link.next) {
      if (!link.added || !(link.handler instanceof Decrypts tls) || tls.hasDecrypted()) continue;
      Context reader = link;
      Essential.offer(link.executor(), () -> tls.keepHandshakeReading(reader));
    }
  }

  boolean hasReadHandler() {
    for (Context link = ends.next; link != ends; link = link.next) {
      if ((Events.handledBy(link.handler) & (Events.MESSAGE | Events.READ_COMPLETE)) != 0)
        return true;
    }
    return false;
  }

  /** Takes no lock, since it is for a loop that is stuck. */
  List<ChannelHandler> runningHandlers() {
    List<ChannelHandler> running = new ArrayList<>(0);
    for (Context link = ends.next; link != ends; link = link.next) {
      if (link.calls != 0) running.add(link.handler);
    }
    return running;
  }

  /** The link just behind the last handler that may hold writes, if there is one. */
  @Nullable Context behindQueuedWrites() {
    for (Context link = ends.previous; link != ends; link = link.previous) {
      if (link.mayQueueWrites()) return link.next;
    }
    return null;
  }

  /** Runs the task once the writes that handlers hold have reached the channel. */
  void afterQueuedWrites(Runnable task) {
    afterWritesBefore(ends, task);
  }

  private void afterWritesBefore(Context passed, Runnable task) {
    for (Context link = passed.previous; link != ends; link = link.previous) {
      if (!link.mayQueueWrites()) continue;
      Context reached = link;
      Essential goOn = () -> afterWritesBefore(reached, task);
      link.afterQueuedWrites(() -> {
        if (channel.inLoop()) goOn.run();
        else channel.onLoopOrAfterIt(goOn);
      });
      return;
    }
    task.run();
  }

  private static Context existing(@Nullable Context link, String description) {
    if (link == null) throw new NoSuchElementException(description);
    return link;
  }

  @Override
  public synchronized @Nullable Context firstContext() {
    return listedAfter(ends);
  }

  private @Nullable Context listedAfter(Context start) {
    Context link = start.next;
    while (!link.listed) link = link.next;
    return link == ends ? null : link;
  }

  @Override
  public synchronized @Nullable Context lastContext() {
    Context link = ends.previous;
    while (!link.listed) link = link.previous;
    return link == ends ? null : link;
  }

  @Override
  public synchronized @Nullable Context context(ChannelHandler handler) {
    Context link = firstContext();
    while (link != null && link.handler != handler) link = listedAfter(link);
    return link;
  }

  @Override
  public synchronized @Nullable Context context(Class<? extends ChannelHandler> type) {
    Context link = firstContext();
    while (link != null && !type.isInstance(link.handler)) link = listedAfter(link);
    return link;
  }

  @Override
  public synchronized @Nullable Context context(String name) {
    if (name.indexOf('#') >= 0) nameAll();
    return named(name);
  }

  private @Nullable Context named(String name) {
    Context link = firstContext();
    while (link != null && !name.equals(link.name)) link = listedAfter(link);
    return link;
  }

  /** Most names are never looked at, so they are generated only on demand. */
  synchronized String nameOf(Context link) {
    if (link.name == null) nameAll();
    return link.name != null ? link.name : generateName(link);
  }

  private void nameAll() {
    for (Context link = firstContext(); link != null; link = listedAfter(link)) {
      if (link.name == null) generateName(link);
    }
  }

  private String generateName(Context link) {
    String type = link.handler.getClass().getName();
    String stem = type.substring(type.lastIndexOf('.') + 1) + '#';
    int number = 0;
    while (named(stem + number) != null) number++;
    link.name = stem + number;
    return link.name;
  }

  @Override
  public synchronized Map<String, ChannelHandler> toMap() {
    Map<String, ChannelHandler> handlers = new LinkedHashMap<>();
    for (Context link = firstContext(); link != null; link = listedAfter(link))
      handlers.put(nameOf(link), link.handler);
    return handlers;
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", "ChannelPipeline(" + channel + ": ", ")");
    toMap().forEach((name, handler) -> text.add(name + " = " + handler.getClass().getName()));
    return text.toString();
  }

  @Override
  public Channel channel() {
    return channel;
  }

  // Events go from the first handler to the last, and operations from the last to the first.

  @Override
  public ChannelPipeline fireChannelRegistered() {
    ends.fireChannelRegistered();
    return this;
  }

  @Override
  public ChannelPipeline fireChannelUnregistered() {
    ends.fireChannelUnregistered();
    return this;
  }

  @Override
  public ChannelPipeline fireChannelActive() {
    ends.fireChannelActive();
    return this;
  }

  @Override
  public ChannelPipeline fireChannelInactive() {
    ends.fireChannelInactive();
    return this;
  }

  @Override
  public ChannelPipeline fireExceptionCaught(Throwable cause) {
    ends.fireExceptionCaught(cause);
    return this;
  }

  @Override
  public ChannelPipeline fireUserEventTriggered(Object event) {
    ends.fireUserEventTriggered(event);
    return this;
  }

  @Override
  public ChannelPipeline fireChannelRead(Object message) {
    ends.fireChannelRead(message);
    return this;
  }

  @Override
  public ChannelPipeline fireChannelReadComplete() {
    ends.fireChannelReadComplete();
    return this;
  }

  @Override
  public ChannelPipeline fireChannelWritabilityChanged() {
    ends.fireChannelWritabilityChanged();
    return this;
  }

  @Override
  public ChannelPipeline read() {
    ends.read();
    return this;
  }

  @Override
  public ChannelPipeline flush() {
    ends.flush();
    return this;
  }

  @Override
  public ChannelFuture bind(SocketAddress local, ChannelPromise promise) {
    return ends.bind(local, promise);
  }

  @Override
  public ChannelFuture connect(
      SocketAddress remote, @Nullable SocketAddress local, ChannelPromise promise) {
    return ends.connect(remote, local, promise);
  }

  @Override
  public ChannelFuture disconnect(ChannelPromise promise) {
    return ends.disconnect(promise);
  }

  @Override
  public ChannelFuture close(ChannelPromise promise) {
    return ends.close(promise);
  }

  @Override
  public ChannelFuture deregister(ChannelPromise promise) {
    return ends.deregister(promise);
  }

  @Override
  public ChannelFuture write(Object message, ChannelPromise promise) {
    return ends.write(message, promise);
  }

  @Override
  public ChannelFuture writeAndFlush(Object message, ChannelPromise promise) {
    return ends.writeAndFlush(message, promise);
  }

  @Override
  public ChannelPromise newPromise() {
    return channel.newPromise();
  }

  @Override
  public ChannelPromise voidPromise() {
    return channel.voidPromise();
  }
}
