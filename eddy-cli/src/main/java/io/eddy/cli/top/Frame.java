package io.eddy.cli.top;

import java.time.Instant;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * What there is to show at one moment.
 *
 * @param loops none, if the JVM has fallen silent
 * @param queues the longest first
 * @param incidents the latest first
 */
record Frame(
    Instant time,
    List<LoopSpan> loops,
    @Nullable RecordedEvent pool,
    List<RecordedEvent> queues,
    List<RecordedEvent> incidents) {}
