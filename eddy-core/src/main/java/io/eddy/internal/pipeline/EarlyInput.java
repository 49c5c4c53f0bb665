package io.eddy.internal.pipeline;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Essential;
import org.jspecify.annotations.Nullable;

/**
 * Stops the plain messages that are under way when a TLS handler is added, since they would pass
 * for encrypted.
 *
 * <p>The <i>starter</i> is the handler that adds TLS while it reads a message. Messages that have
 * yet to reach it arrived after that command, and are dropped. Those that it has passed on arrived
 * earlier and are delivered, as is whatever it fires itself. Without a starter, every queued
 * message is dropped.
 *
 * <p>Messages wait in an {@link Offload}'s queues, with the starter's {@link Callers}, or in a
 * handler that {@link HoldsMessages}. Undecoded bytes are the TLS handler's to find.
 */
final class EarlyInput {
  final Context tls;
  private final Decrypts handler;

  private EarlyInput(Context tls, Decrypts handler) {
    this.tls = tls;
    this.handler = handler;
  }

  /** Runs under the pipeline's lock, on the thread that has just listed the link. */
  static void stopFor(Context link, Context ends) {
    if (!(link.handler instanceof Decrypts handler) || takesOverHandshake(link, ends)) return;
    var early = new EarlyInput(link, handler);
    Context starter = link.channel.inLoop() ? Callers.stopAllButLastReader(ends, early) : null;
    for (Context each = ends.next; each != ends; each = each.next) {
      if (each.callee() instanceof Offload offload && offload.isReadingHere()) starter = each;
    }
    for (Context each = ends.next; each != ends; each = each.next) {
      if (each == link || !(each.callee() instanceof Offload offload)) continue;
      if (each == starter) offload.stopInput(early);
      else if (starter == null || !BaseChannel.leadsTo(starter, each)) offload.stopAll(early);
    }
  }

  /** The handler that waited for the client's hello has dealt with early input already. */
  private static boolean takesOverHandshake(Context link, Context ends) {
    for (Context each = ends.next; each != ends; each = each.next) {
      if (each != link && each.handler instanceof Decrypts other && other.handsOver()) return true;
    }
    return false;
  }

  /** Runs on the loop, when input starts to go through this link. */
  static void endFor(Context link, Context ends) {
    if (!(link.handler instanceof Decrypts handler)) return;
    for (Context each = link.next; each != ends && !link.removed; each = each.next) {
      if (each.added && each.handler instanceof HoldsMessages holder)
        new EarlyInput(link, handler).dropHeld(each, holder);
    }
    for (Context each = ends.next; each != ends; each = each.next) {
      if (each.callee() instanceof Offload offload) offload.resumeBehindQueue(link);
    }
  }

  private void dropHeld(Context link, HoldsMessages holder) {
    Runnable drop =
        () -> {
          if (holder.dropEarlyMessages(link)) refuse();
        };
    if (link.callee() instanceof Offload offload) offload.always(drop);
    else drop.run();
  }

  /** If the message at this link is early, releases it and fails the handshake. */
  static boolean stops(@Nullable EarlyInput early, Context at, Object message) {
    if (early == null || message instanceof Decrypts.Harmless || early.isForTls(at, message))
      return false;
    ReferenceCountUtil.safeRelease(message);
    early.refuse();
    return true;
  }

  /**
   * Whether the message is on its way to the TLS handler or its successor, and so is not early.
   * That would pass on anything but bytes, so another message needs a handler in between to unwrap
   * it, and cannot come from a decoder that is being removed.
   */
  private boolean isForTls(Context at, Object message) {
    synchronized (at.channel.pipeline) {
      boolean fit = message instanceof ByteBuf;
      if (!at.listed && !fit) return false;
      for (Context link = at; !link.isEnd(); link = link.next) {
        if (link == tls
            || (!tls.listed && link.handler instanceof Decrypts next && !next.hasDecrypted()))
          return fit || link == at;
        fit |= link != at && (link.events & Events.MESSAGE) != 0;
      }
      return false;
    }
  }

  boolean isOver() {
    return handler.hasDecrypted();
  }

  /** Goes through the loop's queue, since the handler may not have had handlerAdded yet. */
  private void refuse() {
    tls.channel.later(() -> Essential.offer(tls.executor(), () -> handler.refuseEarlyInput(tls)));
  }
}
