package io.eddy.benchmarks.tls;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOutboundHandlerAdapter;
import io.eddy.channel.ChannelPromise;
import java.util.ArrayList;
import java.util.Random;

/** Sits between TLS and the socket, and spoils the first or the second flight that it sends. */
abstract class WireFault extends ChannelOutboundHandlerAdapter {
  final Random random;
  private int flightsToPass;

  WireFault(Random random) {
    this.random = random;
    flightsToPass = random.nextInt(2);
  }

  abstract void spoil(ChannelHandlerContext ctx, ByteBuf flight, ChannelPromise promise);

  @Override
  public final void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    if (message instanceof ByteBuf flight && flight.isReadable() && flightsToPass-- == 0) {
      spoil(ctx, flight, promise);
    } else {
      ctx.write(message, promise);
    }
  }

  /** Flips one bit. */
  static final class Damage extends WireFault {
    private static final int RECORD_HEADER = 5;
    private static final int MESSAGE_HEADER = 4;

    Damage(Random random) {
      super(random);
    }

    /** It spares the headers, where a longer length would only leave the peer waiting. */
    @Override
    void spoil(ChannelHandlerContext ctx, ByteBuf flight, ChannelPromise promise) {
      var targets = new ArrayList<Integer>();
      for (int record = flight.readerIndex(); record < flight.writerIndex(); ) {
        int body = record + RECORD_HEADER + MESSAGE_HEADER;
        record += RECORD_HEADER + flight.getUnsignedShort(record + RECORD_HEADER - Short.BYTES);
        if (body < record) targets.add(random.nextInt(body, record));
      }
      int target = targets.get(random.nextInt(targets.size()));
      flight.setByte(target, flight.getByte(target) ^ (1 << random.nextInt(Byte.SIZE)));
      ctx.write(flight, promise);
    }
  }

  /** Sends a part, and closes. */
  static final class CutOff extends WireFault {
    CutOff(Random random) {
      super(random);
    }

    @Override
    void spoil(ChannelHandlerContext ctx, ByteBuf flight, ChannelPromise promise) {
      flight.writerIndex(random.nextInt(flight.readerIndex(), flight.writerIndex()));
      ctx.writeAndFlush(flight, promise);
      ctx.close();
    }
  }
}
