package io.eddy.internal.flow;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufHolder;
import io.eddy.channel.FileRegion;
import io.eddy.internal.flow.Backlog.Place;
import io.eddy.internal.loop.Budget;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.memory.FlatStorage;
import io.eddy.internal.memory.Pin;
import io.eddy.internal.memory.PinnedMemory;
import io.eddy.internal.memory.Storage;
import io.eddy.util.IllegalReferenceCountException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What one waiting message costs the budget and its channel. This is the one place that sizes
 * messages. Any thread may make one, and any may release it, once.
 */
public class Charge implements Storage.PieceVisitor, LongConsumer {
  /**
   * Estimated size of a waiting message's objects: its buffer, promise and task, and this charge.
   */
  private static final int OBJECTS = 256;

  /**
   * The most that a channel is charged beyond a message's length. The program may be keeping a
   * large buffer alive anyway.
   */
  private static final int MOST_EXTRA = 1 << 20;

  final Backlog backlog;

  /** Kept, since the channel may move to another before the refund. */
  final @Nullable ChannelLoop loop;

  private @Nullable Place place;
  private int length;
  private boolean unsized;

  /** What the message keeps alive, counting memory that it shares only as far as it uses it. */
  private long memory;

  /** What to refund, apart from the pins. */
  private long unshared = OBJECTS;

  private long newlyPinned;
  private @Nullable Pin firstPin;
  private @Nullable List<Pin> laterPins;
  private int unsizedGuess;
  private Budget.@Nullable LargeMessage large;

  /** Charges the budget. A message of unknown size is taken to hold {@code guess} bytes. */
  Charge(Backlog backlog, Object message, long guess) {
    this(backlog, message, guess, false);
  }

  /** A message {@code inTransit} is a write on its way to a loop or to a handler's executor. */
  @SuppressWarnings("this-escape")
  Charge(Backlog backlog, Object message, long guess, boolean inTransit) {
    this.backlog = backlog;
    loop = backlog.loop;
    ByteBuf content = contentOf(message);
    length = lengthOf(content == null ? message : content);
    if (content != null) {
      pin(content);
    } else {
      unsized = isUnsized(message);
      memory = unsized ? guess : message instanceof FileRegion ? Backlog.FILE_WEIGHT : length;
      unshared += memory;
    }
    if (loop == null) return;
    Budget budget = loop.account().budget();
    if (budget.isLarge(memory)) noteLarge(budget, inTransit);
    budget.charge(unshared + newlyPinned);
  }

  private void noteLarge(Budget budget, boolean inTransit) {
    List<Pin> pins = new ArrayList<>();
    if (firstPin != null) pins.add(firstPin);
    if (laterPins != null) pins.addAll(laterPins);
    var pinned = new PinnedMemory(pins);
    // An exemption that is larger than what was charged would hide other channels' memory.
    if (firstPin != null) memory = pinned.size();
    large = budget.noteMessage(backlog, memory, pinned, inTransit);
  }

  /** Charges a message that a conduit keeps for a channel to read. */
  public static Charge ofInput(Backlog reader, Object message) {
    return new Charge(reader, message, 0).waitIn(Place.INPUT);
  }

  /** The bytes that count against the water marks. */
  public static int lengthOf(Object message) {
    ByteBuf content = contentOf(message);
    if (content != null) return content.readableBytes();
    if (message instanceof CharSequence text) return text.length();
    return message instanceof byte[] array ? array.length : 0;
  }

  /** Whether only an encoder can tell how large it is. */
  static boolean isUnsized(Object message) {
    return !(message instanceof ByteBuf
        || message instanceof ByteBufHolder
        || message instanceof CharSequence
        || message instanceof byte[]
        || message instanceof FileRegion);
  }

  private static @Nullable ByteBuf contentOf(Object message) {
    if (message instanceof ByteBuf bytes) return bytes;
    return message instanceof ByteBufHolder holder && holder.refCnt() > 0 ? holder.content() : null;
  }

  private void pin(ByteBuf content) {
    try {
      if (loop == null) memory = length;
      else BufferInternals.visitReadable(content, this);
    } catch (IllegalReferenceCountException _) {
      // It holds nothing more, and whoever takes the message reports the mistake.
    }
  }

  @Override
  public final void visit(FlatStorage piece, int index, int size) {
    if (loop == null) return;
    long before = newlyPinned;
    Pin pin = loop.account().budget().pins.pin(piece, this);
    if (newlyPinned > before) memory += newlyPinned - before;
    else if (pin.size() > 0 || !piece.isWrapped()) memory += size;
    if (firstPin == null) {
      firstPin = pin;
    } else {
      if (laterPins == null) laterPins = new ArrayList<>();
      laterPins.add(pin);
    }
  }

  /** Receives the size of memory that this charge is the first to pin. */
  @Override
  public final void accept(long bytes) {
    newlyPinned += bytes;
  }

  final int length() {
    return length;
  }

  public final long bytes() {
    return Math.min(memory, (long) length + MOST_EXTRA + (unsized ? memory : 0));
  }

  final boolean isUnsized() {
    return unsized;
  }

  /** Adds it to the channel's backlog, in this place. */
  final Charge waitIn(Place where) {
    place = where;
    count(where, 1);
    return this;
  }

  /** Counts a message of unknown size among those that its loop's encoders have yet to see. */
  final void awaitEncoder() {
    if (unsized && loop != null) unsizedGuess = loop.account().unsized.add();
  }

  private void count(Place where, int sign) {
    long counted = Backlog.OVERHEAD + (long) length;
    long extra = OBJECTS + bytes() - counted; // Negative for a mapped file.
    if (where != Place.TRANSIT && where != Place.HANDLER) {
      backlog.add(where, sign * (counted + extra));
      return;
    }
    backlog.add(where, sign * counted);
    // Skip the second atomic update unless the first count is too far off. The budget allows for
    // counts that are too low by this factor.
    if (extra < 0 || counted + extra > Budget.MOST_UNDERSTATED * counted)
      backlog.add(where == Place.TRANSIT ? Place.TRANSIT_EXTRA : Place.HANDLER_EXTRA, sign * extra);
  }

  /** The message has been passed on, or failed. */
  public final void release() {
    Place where = place;
    if (where != null) count(where, -1);
    if (firstPin != null) firstPin.unpin();
    if (laterPins != null) laterPins.forEach(Pin::unpin);
    if (loop != null) {
      loop.account().charge(-unshared);
      if (unsizedGuess > 0) loop.account().unsized.remove(unsizedGuess);
    }
    if (large != null) large.gone();
    if (where != null) backlog.shrank();
  }
}
