package io.eddy.bootstrap;

import static java.util.Objects.requireNonNull;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelOption;
import io.eddy.util.AttributeKey;
import io.eddy.util.internal.Log;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Options and attributes to give to new channels. Immutable, so a bootstrap's copies share it. */
record ChannelSettings(
    Map<ChannelOption<?>, Object> options, Map<AttributeKey<?>, Object> attributes) {
  static final ChannelSettings NONE = new ChannelSettings(Map.of(), Map.of());
  private static final Log LOG = new Log(AbstractBootstrap.class);

  ChannelSettings with(ChannelOption<?> option, @Nullable Object value) {
    return new ChannelSettings(with(options, option, value), attributes);
  }

  ChannelSettings with(AttributeKey<?> key, @Nullable Object value) {
    return new ChannelSettings(options, with(attributes, key, value));
  }

  private static <K> Map<K, Object> with(Map<K, Object> map, K key, @Nullable Object value) {
    Map<K, Object> changed = new LinkedHashMap<>(map);
    if (value == null) changed.remove(key);
    else changed.put(requireNonNull(key), value);
    return Collections.unmodifiableMap(changed);
  }

  @SuppressWarnings("unchecked")
  void applyTo(Channel channel) {
    for (var option : options.entrySet()) {
      if (!channel.config().setOption((ChannelOption<Object>) option.getKey(), option.getValue()))
        LOG.warn(channel + " has no option " + option.getKey(), null);
    }
    for (var attribute : attributes.entrySet())
      channel.attr((AttributeKey<Object>) attribute.getKey()).set(attribute.getValue());
  }
}
