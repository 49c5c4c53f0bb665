package io.eddy.handler.codec.http2;

import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.channel.Transport;
import io.eddy.testkit.ChildJvm;
import io.eddy.testkit.Net;
import io.eddy.testkit.Programs;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2specTest {
  @Test
  void theCodecAndTheMultiplexerPassEveryCase(@TempDir Path folder) throws Exception {
    org.junit.jupiter.api.Assumptions.assumeTrue(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"),
        "h2spec is built for this machine");
    Path archive = folder.resolve("h2spec.tar.gz");
    try (InputStream in =
        getClass().getResourceAsStream("/h2spec/2.2.0/h2spec_linux_amd64.tar.gz")) {
      Files.copy(in, archive);
    }
    Programs.run("tar", "xzf", archive.toString(), "-C", folder.toString());
    try (var net = new Net(Transport.best())) {
      var address = (InetSocketAddress) net.serve(net.loop(), Site::install);
      ChildJvm run =
          ChildJvm.run(
              List.of(
                  folder.resolve("h2spec").toString(),
                  "-h",
                  "127.0.0.1",
                  "-p",
                  String.valueOf(address.getPort()),
                  "-o",
                  "15"));

      String failures = run.output().substring(Math.max(0, run.output().indexOf("Failures:")));
      assertThat(failures).contains("145 tests, 145 passed, 0 skipped, 0 failed");
    }
  }
}
