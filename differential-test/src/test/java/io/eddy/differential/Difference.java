package io.eddy.differential;

/** Where Eddy departs from Netty on purpose, each with the words that say so in porting.md. */
public enum Difference {
  CLOSE_SENDS_WHAT_WAS_WRITTEN("first send all that was written, flushed or not"),
  END_OF_INPUT_PASSES_HANDLERS("the end of input reaches outbound handlers as a `close`"),
  UNREAD_INPUT_IS_DISCARDED("so that no reset destroys the reply"),
  FLUSHES_ARE_JOINED("Flushes in one batch are joined"),
  LISTENER_ORDER("A write's listeners may run before or after"),
  WRITE_IS_FINAL("A write that has reached the channel cannot be cancelled"),
  VOID_FAILURES_ARE_EVENTS("With a void promise, every failure goes to `exceptionCaught`"),
  FAILED_SEND("When a send fails, input that had arrived is delivered"),
  FLUSH_WAITS_FOR_CONNECT("A flush during a connect waits for it"),
  FAILED_CONNECT_CLOSES("a connect that a handler has failed closes it"),
  SHUTDOWN_IS_FORGIVING("A second `shutdownOutput()` succeeds"),
  AUTO_READ_STOPS_AT_ONCE("Turning auto-read off stops messages at once"),
  AUTO_READ_GOES_ON("reading goes on even if a handler holds a later `read()` back"),
  END_WAITS_BEHIND_INPUT("a peer's close waits behind unread input on every driver"),
  RESET_CLOSES("A reset closes the channel"),
  INACTIVE_NEEDS_ACTIVE("`channelInactive` comes only if `channelActive` did"),
  ONE_ORDER_ON_EVERY_DRIVER("The end of input and a close give the same events on every driver"),
  LOCAL_KEEPS_MESSAGES("never joins buffers"),
  LOCAL_DELIVERS_LATER("never inside the writer's `flush` or the reader's `read`"),
  HELD_CLOSE_KEEPS_TIMERS("cancels its timers only once it has closed"),
  LATE_HANDLERS_ARE_REMOVED("A handler that is added while a closed channel's pipeline is emptied"),
  BOTH_FAILURES_ARE_REPORTED("If `handlerAdded` throws and then `handlerRemoved` does"),
  INITIALIZER_MAY_BE_GONE("An initializer that was removed before registration"),
  OFFLOADED_CALLS_DO_NOT_NEST("even to a handler on the same executor");

  final String documentedAs;

  Difference(String documentedAs) {
    this.documentedAs = documentedAs;
  }
}
