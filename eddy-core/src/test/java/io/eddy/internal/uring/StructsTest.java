package io.eddy.internal.uring;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StructsTest {
  private static final Map<Class<?>, String> C_NAMES =
      Map.of(
          Structs.Params.class, "io_uring_params",
          Structs.SqOffsets.class, "io_sqring_offsets",
          Structs.CqOffsets.class, "io_cqring_offsets",
          Structs.Sqe.class, "io_uring_sqe",
          Structs.Cqe.class, "io_uring_cqe",
          Structs.WaitArgument.class, "io_uring_getevents_arg",
          Structs.BufferRegistration.class, "io_uring_buf_reg",
          Structs.BufferEntry.class, "io_uring_buf",
          Structs.BufferRingHeader.class, "io_uring_buf_ring");

  @Test
  void theCompilerFindsEveryOffsetInTheKernelsHeader(@TempDir Path folder) throws Exception {
    Net.require(Files.exists(Path.of("/usr/include/linux/io_uring.h")), "the kernel's headers");
    assertThat(C_NAMES).containsOnlyKeys(Structs.class.getDeclaredClasses());
    var source = new StringBuilder("#include <stddef.h>\n#include <linux/io_uring.h>\n");
    for (var struct : C_NAMES.entrySet()) {
      for (Field field : struct.getKey().getFields()) {
        String member = field.getName().toLowerCase(Locale.ROOT);
        String actual =
            member.equals("size")
                ? "sizeof(struct %s)".formatted(struct.getValue())
                : "offsetof(struct %s, %s)".formatted(struct.getValue(), member);
        source.append(
            "_Static_assert(%s == %d, \"%s\");\n".formatted(actual, field.getInt(null), field));
      }
    }
    Path file = Files.writeString(folder.resolve("structs.c"), source);
    assertThat(Programs.run("cc", "-fsyntax-only", file.toString())).isEmpty();
  }
}
