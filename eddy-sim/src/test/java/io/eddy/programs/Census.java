package io.eddy.programs;

import io.eddy.util.AttributeKey;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A program that leans on static fields and identity hashes. It is outside Eddy's own packages. */
public final class Census {
  private static final ScheduledExecutorService TIMER = Executors.newScheduledThreadPool(1);
  private static final AttributeKey<String> KEY = AttributeKey.newInstance("census");
  private static int starts;

  private enum Colour {
    RED,
    GREEN,
    BLUE,
    BLACK,
    WHITE
  }

  private static final class Citizen {
    final int number;

    Citizen(int number) {
      this.number = number;
    }

    @Override
    public String toString() {
      return Integer.toString(number);
    }
  }

  private Census() {}

  public static void main(String[] args) throws Exception {
    Set<Object> all = new HashSet<>();
    for (int i = 0; i < 10; i++) all.add(new Citizen(i));
    for (Colour colour : Colour.values()) all.add(colour);
    String host = InetAddress.getLocalHost().getHostName();
    String line = "%s %s start %d of %s %s".formatted(args[0], host, ++starts, KEY, all);
    TIMER.schedule(() -> System.out.println(line), 1, TimeUnit.MINUTES);
    Thread.currentThread().join();
  }
}
