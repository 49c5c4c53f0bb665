package io.eddy.handler.codec.http2;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.eddy.handler.codec.http.cookie.ClientCookieDecoder;
import io.eddy.handler.codec.http.cookie.DefaultCookie;
import io.eddy.handler.codec.http.cookie.ServerCookieEncoder;
import io.eddy.sim.Host;
import io.eddy.sim.Simulation;
import io.eddy.sim.junit.Simulate;

/** Here, since this is the HTTP module whose tests have the simulator. */
class SimulatedCookieTest {
  @Simulate(seeds = 1, agent = false)
  void expiryFollowsTheHostsClockEvenWithoutTheAgent(Simulation sim) {
    Host host = sim.host("host");
    sim.faults().jumpClock(host, ofHours(5));
    host.start(_ -> {
      var cookie = new DefaultCookie("a", "b");
      cookie.setMaxAge(3600);
      String expires = "Expires=Tue, 01 Jan 2030 06:00:00 GMT";
      assertThat(ServerCookieEncoder.STRICT.encode(cookie)).contains(expires);
      assertThat(ClientCookieDecoder.STRICT.decode("a=b; " + expires).maxAge()).isEqualTo(3600);
    });
  }
}
