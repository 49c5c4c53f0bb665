package io.eddy.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetUtilTest {
  @ParameterizedTest
  @CsvSource({
    "1.2.3.4, 01020304",
    "010.2.3.004, 0a020304",
    "::, 00000000000000000000000000000000",
    "[::1], 00000000000000000000000000000001",
    "[fe80::1%absent9], fe800000000000000000000000000001",
    "1:2:3:4:5:6:7::, 00010002000300040005000600070000",
    "64:ff9b::1.2.3.4, 0064ff9b000000000000000001020304",
    "::FFFF:1.2.3.4, 00000000000000000000ffff01020304"
  })
  void readsLiterals(String text, String hex) {
    assertThat(NetUtil.createByteArrayFromIpAddressString(text))
        .isEqualTo(HexFormat.of().parseHex(hex));
    assertThat(NetUtil.isValidIpV4Address(text)).isEqualTo(hex.length() == 8);
    assertThat(NetUtil.isValidIpV6Address(text)).isEqualTo(hex.length() == 32);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost",
        "1",
        "127.1",
        "256.1.1.1",
        "0001.2.3.4",
        "[1.2.3.4]",
        "1.2.3.4%1",
        "1::2::3",
        "00001::",
        "[::1",
        "[[::1]]",
        "1:2:3:4:5:6:7",
        "[]"
      })
  void refusesAllElse(String text) {
    assertThat(NetUtil.isValidIpV4Address(text) || NetUtil.isValidIpV6Address(text)).isFalse();
    assertThat(NetUtil.createByteArrayFromIpAddressString(text)).isNull();
    assertThat(NetUtil.createInetAddressFromIpAddressString(text)).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "::",
        "::1",
        "1::",
        "1::2:0:0:3:4",
        "1:0:0:2::3",
        "1:0:2:3:4:5:6:7",
        "10::a0",
        "10:0:1::",
        "0:1::"
      })
  void writesTheShortForm(String text) {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(text);
    assertThat(NetUtil.toAddressString(address)).isEqualTo(text);
    assertThat(NetUtil.toSocketAddressString(new InetSocketAddress(address, 80)))
        .isEqualTo("[" + text + "]:80");
  }

  @Test
  void onlyBareIpv6HostsGetBrackets() {
    assertThat(NetUtil.toSocketAddressString("[::1]", 1)).isEqualTo("[::1]:1");
    assertThat(NetUtil.toSocketAddressString(new InetSocketAddress(NetUtil.LOCALHOST4, 1)))
        .isEqualTo("127.0.0.1:1");
    assertThat(NetUtil.toSocketAddressString(InetSocketAddress.createUnresolved("a.test", 1)))
        .isEqualTo("a.test:1");
    assertThat(NetUtil.SOMAXCONN).isPositive();
  }

  @Test
  void bytesAndNumbersBecomeText() {
    assertThat(NetUtil.intToIpAddress(0xC0000201)).isEqualTo("192.0.2.1");
    assertThat(NetUtil.bytesToIpAddress(NetUtil.LOCALHOST6.getAddress())).isEqualTo("::1");
    assertThat(NetUtil.getByName("192.0.2.1").getAddress())
        .endsWith(-1, -1, 192, 0, 2, 1)
        .hasSize(16);
    assertThat(NetUtil.getByName("example.test")).isNull();
  }
}
