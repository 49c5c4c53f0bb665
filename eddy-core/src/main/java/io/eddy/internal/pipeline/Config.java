package io.eddy.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.WriteBufferWaterMark;
import io.eddy.util.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that every channel has. */
public class Config implements ChannelConfig {
  private static final VarHandle SETTINGS =
      Handles.field(MethodHandles.lookup(), "settings", Settings.class);
  private static final VarHandle AUTO_READ =
      Handles.field(MethodHandles.lookup(), "autoRead", boolean.class);

  protected final BaseChannel channel;

  @SuppressWarnings("NullAway.Init") // set through SETTINGS
  private volatile Settings settings;

  private volatile boolean autoRead;

  @SuppressWarnings("this-escape")
  public Config(BaseChannel channel) {
    this.channel = channel;
    // No other thread has it yet, so these need no fence.
    SETTINGS.set(this, Settings.DEFAULT);
    AUTO_READ.set(this, true);
  }

  public final Settings settings() {
    return settings;
  }

  @Override
  public final boolean isAutoRead() {
    return autoRead;
  }

  @Override
  public final ByteBufAllocator getAllocator() {
    return settings.allocator;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T getOption(ChannelOption<T> option) {
    Object value;
    if (option == ChannelOption.AUTO_READ) value = autoRead;
    else if (option == ChannelOption.WRITE_BUFFER_HIGH_WATER_MARK)
      value = settings.waterMark.high();
    else if (option == ChannelOption.WRITE_BUFFER_LOW_WATER_MARK) value = settings.waterMark.low();
    else value = settings.values.get(option);
    return (T) value;
  }

  @Override
  public <T> boolean setOption(ChannelOption<T> option, T value) {
    requireNonNull(value, "value");
    if (option != ChannelOption.AUTO_READ) return change(option, value);
    if (autoRead != (boolean) value) {
      autoRead = (boolean) value;
      channel.autoReadChanged();
    }
    return true;
  }

  private synchronized boolean change(ChannelOption<?> option, Object value) {
    WriteBufferWaterMark mark = settings.waterMark;
    if (option == ChannelOption.WRITE_BUFFER_HIGH_WATER_MARK) {
      mark = new WriteBufferWaterMark(Math.min(mark.low(), (int) value), (int) value);
    } else if (option == ChannelOption.WRITE_BUFFER_LOW_WATER_MARK) {
      mark = new WriteBufferWaterMark((int) value, Math.max(mark.high(), (int) value));
    } else {
      if (!settings.values.containsKey(option)) return false;
      settings = settings.with(option, value);
      return true;
    }
    return change(ChannelOption.WRITE_BUFFER_WATER_MARK, mark);
  }

  @Override
  public Map<ChannelOption<?>, Object> getOptions() {
    Map<ChannelOption<?>, Object> options = new HashMap<>(settings.values);
    options.put(ChannelOption.AUTO_READ, autoRead);
    return options;
  }
}
