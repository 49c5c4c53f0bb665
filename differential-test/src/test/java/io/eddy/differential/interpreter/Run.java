package io.eddy.differential.interpreter;

import io.eddy.differential.Action;
import io.eddy.differential.Action.Add;
import io.eddy.differential.Action.Call;
import io.eddy.differential.Action.Drive;
import io.eddy.differential.Action.Later;
import io.eddy.differential.Action.Payload;
import io.eddy.differential.Action.Peer;
import io.eddy.differential.Action.Promise;
import io.eddy.differential.Action.Remove;
import io.eddy.differential.Action.Through;
import io.eddy.differential.Action.Write;
import io.eddy.differential.Difference;
import io.eddy.differential.Handler;
import io.eddy.differential.Handler.Hook;
import io.eddy.differential.Medium;
import io.eddy.differential.Program;
import io.eddy.differential.Program.Option;
import io.eddy.differential.Program.Place;
import io.eddy.differential.Program.Step;
import io.eddy.differential.Trace;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundInvoker;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DuplexChannel;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.SocketException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** One run of a program. Its threads take turns, so it needs no locks. */
final class Run {
  /** What a program throws on purpose. */
  static final class Planted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Planted(String message) {
      super(message, null, false, false);
    }
  }

  final Trace trace = new Trace();
  final Differences differences;
  final Wire wire;
  final Program program;
  Channel channel;

  private final Medium medium;
  private final Stage stage;
  private final Map<String, ChannelHandlerContext> contexts = new HashMap<>();
  private final Map<Integer, ByteBuf> written = new TreeMap<>();
  private boolean offloading;

  Run(Medium medium, Stage stage, Program program) {
    this.medium = medium;
    this.stage = stage;
    this.program = program;
    differences = new Differences(this, medium);
    wire = new Wire(differences);
  }

  void play() throws Exception {
    trace.begin("registration");
    channel = stage.open(this);
    channel.config().setAutoRead(!program.has(Option.MANUAL_READ));
    channel.pipeline().addLast(Wire.NAME, wire);
    performAll(program.preparation());
    watchClose("closeFuture", channel.closeFuture());
    boolean connects = stage.remote() != null;
    ChannelFuture registered = watch("register", stage.register(channel));
    if (!connects) registered.addListener(_ -> performAll(program.onceOpen()));
    settle();
    if (connects) {
      trace.begin("connect");
      stage.perform(
          Place.OTHER_THREAD,
          () ->
              watch("connect", channel.connect(stage.remote()))
                  .addListener(_ -> performAll(program.onceOpen())));
      settle();
    }
    for (int i = 0; i < program.steps().size() && !trace.isStuck(); i++) {
      trace.begin("step " + (i + 1));
      Step step = program.steps().get(i);
      for (Action action : step.actions()) {
        if (action instanceof Peer peer) differences.peerActs(peer);
      }
      stage.perform(step.place(), () -> performAll(step.actions()));
      settle();
    }
    end();
  }

  private void end() throws IOException {
    trace.begin("the last flush");
    stage.peer(Peer.RESUME);
    stage.perform(Place.LOOP, () -> perform(Call.FLUSH, null));
    settle();
    trace.begin("the last close");
    stage.perform(Place.LOOP, wire::closeChannel);
    settle();
    stage.finish();
    written.forEach((id, buffer) -> {
      if (buffer.refCnt() > 0) trace.note("leaks", "write " + id);
    });
  }

  private void settle() throws IOException {
    stage.settle();
    differences.stepSettled();
    trace.note("state", state() + (channel.isWritable() ? " writable" : "") + " " + handlerNames());
  }

  private String state() {
    return (channel.isOpen() ? "open" : "closed")
        + (channel.isRegistered() ? " registered" : "")
        + (channel.isActive() ? " active" : "");
  }

  private List<String> handlerNames() {
    return List.copyOf(channel.pipeline().toMap().keySet());
  }

  void called(
      Handler handler,
      ChannelHandlerContext ctx,
      Hook hook,
      Object argument,
      boolean dependsOnDriver) {
    contexts.put(handler.name(), ctx);
    String text = handler.name() + " " + hook;
    if (hook == Hook.WRITABILITY) text += " " + channel.isWritable();
    if (argument != null) text += " " + describe(argument);
    if (ctx.isRemoved()) text += " although removed";
    if (!ctx.executor().inEventLoop()) text += " on the wrong thread";
    if (dependsOnDriver) trace.aside(Difference.ONE_ORDER_ON_EVERY_DRIVER, text);
    else if (!offloading) trace.note("events", text);
    else noteAmongThreads(handler, hook, text);
  }

  /** With two threads, only calls that take the same way to the same handler have an order. */
  private void noteAmongThreads(Handler handler, Hook hook, String text) {
    boolean leaves =
        handler.reactions().stream().anyMatch(each -> each.action() == Call.REMOVE_SELF);
    String name = handler.name();
    switch (hook) {
      case CLOSE -> {
        if (differences.wasAskedToClose()) trace.note(name + " out", text);
        else trace.aside(Difference.END_OF_INPUT_PASSES_HANDLERS, text);
      }
      case READ -> {
        if (!leaves) trace.note(name + " reads", text);
      }
      case EXCEPTION -> trace.note(name + " errors", text);
      case REMOVED ->
          trace.note(channel.isRegistered() || leaves ? name + " in" : "removals", text);
      default -> trace.note(name + (hook.isOutbound() ? " out" : " in"), text);
    }
  }

  void note(String text) {
    trace.note(offloading ? text : "events", text);
  }

  private String describe(Object thing) {
    // Netty's native transports throw only IOException, so a subclass of it is as good.
    return thing instanceof SocketException && medium != Medium.NIO
        ? "IOException"
        : Messages.describe(thing);
  }

  private String outcome(String name, Future<?> done) {
    return name + (done.isSuccess() ? " succeeded" : " failed: " + describe(done.cause()));
  }

  private ChannelFuture watch(String name, ChannelFuture future) {
    return future.addListener(done -> note(outcome(name, done)));
  }

  private void watchClose(String name, ChannelFuture future) {
    if (medium != Medium.IO_URING) {
      watch(name, future);
      return;
    }
    future.addListener(done -> {
      trace.aside(Difference.ONE_ORDER_ON_EVERY_DRIVER, name + " is done");
      trace.note(outcome(name, done), "");
    });
  }

  private void watchWrite(Write write, ChannelPromise promise) {
    promise.addListener(done -> {
      String outcome = outcome("write " + write.id(), done);
      if (medium == Medium.EMBEDDED || offloading) note(outcome);
      else trace.note(done.isSuccess() ? "sent" : "write " + write.id(), outcome);
      if (!write.then().isEmpty()) differences.writeListenerActs();
      performAll(write.then());
    });
  }

  private void performAll(List<Action> actions) {
    if (actions.size() > 1) differences.otherWork();
    for (Action action : actions) {
      perform(action, null);
      if (medium == Medium.EMBEDDED) note("returned");
    }
  }

  /** Acts through the context, or through the channel if that is null. */
  void perform(Action action, ChannelHandlerContext ctx) {
    if (action == Call.THROW) throw new Planted("thrown by " + ctx.name());
    try {
      switch (action) {
        case Call call -> call(call, ctx);
        case Peer peer -> stage.peer(peer);
        case Drive drive -> note(drive + " gave " + ((EmbeddedStage) stage).drive(drive));
        case Write write -> write(write, ctx == null ? channel : ctx);
        case Add add -> add(add);
        case Remove(String name) -> channel.pipeline().remove(name);
        case Through(String name, Action inner) -> perform(inner, contexts.get(name));
        case Later(boolean timer, Action inner) -> {
          EventExecutor executor = ctx == null ? channel.eventLoop() : ctx.executor();
          Runnable task = asTask(() -> perform(inner, ctx));
          if (timer) differences.timerScheduled();
          if (timer) executor.schedule(task, 0, TimeUnit.SECONDS);
          else executor.execute(task);
        }
      }
    } catch (Exception thrown) {
      note(
          (action instanceof Enum ? action : action.getClass().getSimpleName())
              + " threw "
              + describe(thrown));
    }
  }

  Runnable asTask(Runnable work) {
    differences.taskQueued();
    return () -> {
      differences.otherWork();
      work.run();
    };
  }

  private void call(Call call, ChannelHandlerContext ctx) {
    ChannelOutboundInvoker out = ctx == null ? channel : ctx;
    var in = ctx == null ? channel.pipeline() : ctx;
    switch (call) {
      case FLUSH -> out.flush();
      case READ -> out.read();
      case AUTO_READ_ON -> channel.config().setAutoRead(true);
      case AUTO_READ_OFF -> {
        differences.turningAutoReadOff();
        channel.config().setAutoRead(false);
      }
      case CLOSE, DISCONNECT -> {
        differences.askedToClose();
        watchClose("close", call == Call.CLOSE ? out.close() : out.disconnect());
      }
      case SHUTDOWN_OUTPUT -> {
        differences.shuttingDown();
        differences.watchShutdown(
            watch("shutdownOutput", ((DuplexChannel) channel).shutdownOutput()));
      }
      case FIRE_READ -> in.fireChannelRead("fired");
      case FIRE_EVENT -> in.fireUserEventTriggered("event");
      case FIRE_EXCEPTION -> in.fireExceptionCaught(new Planted("fired"));
      case FIRE_REGISTERED -> channel.pipeline().fireChannelRegistered();
      case REMOVE_SELF -> channel.pipeline().remove(ctx.handler());
      case THROW -> throw new AssertionError();
    }
  }

  private void write(Write write, ChannelOutboundInvoker out) {
    // Not pooled: a recycled buffer object would look as if it had never been released.
    Object message = Messages.of(write, UnpooledByteBufAllocator.DEFAULT);
    if (message instanceof ByteBuf buffer) written.put(write.id(), buffer);
    byte[] reused = write.payload() == Payload.REUSED_ARRAY ? ((ByteBuf) message).array() : null;
    ChannelPromise promise = write.promise() == Promise.VOID ? out.voidPromise() : out.newPromise();
    if (write.promise() == Promise.CANCELLED) promise.cancel(false);
    else if (!promise.isVoid()) watchWrite(write, promise);
    differences.writing(promise);
    if (write.flush()) out.writeAndFlush(message, promise);
    else out.write(message, promise);
    if (write.promise() == Promise.CANCELLED_AFTERWARDS) promise.cancel(false);
    if (reused != null && wire.lastWritten == message) {
      differences.refillingArray();
      Arrays.fill(reused, (byte) '!');
    }
  }

  @SuppressWarnings("deprecation") // Netty discourages executors, and programs use them.
  private void add(Add add) {
    ChannelPipeline pipeline = channel.pipeline();
    String name = add.handler().name();
    ChannelHandler handler = Probe.of(this, add.handler());
    EventExecutor executor = add.handler().offloaded() ? stage.worker() : null;
    differences.adding();
    offloading |= executor != null;
    switch (add.position()) {
      case FIRST -> {
        if (pipeline.context(wire) == null) pipeline.addFirst(executor, name, handler);
        else pipeline.addAfter(executor, Wire.NAME, name, handler);
      }
      case LAST -> pipeline.addLast(executor, name, handler);
      case BEFORE -> pipeline.addBefore(executor, add.base(), name, handler);
      case AFTER -> pipeline.addAfter(executor, add.base(), name, handler);
      case INSTEAD_OF -> pipeline.replace(add.base(), name, handler);
    }
  }
}
