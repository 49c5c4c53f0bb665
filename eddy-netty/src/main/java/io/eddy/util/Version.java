package io.eddy.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The version of one of Netty's artifacts. For those that the bridge replaces, it is the release
 * whose API the bridge follows, and the {@link #repositoryStatus} is {@code eddy}. Immutable.
 */
public final class Version {
  private static final String RESOURCE = "META-INF/io.netty.versions.properties";
  private static final String VERSION = ".version";

  private final String artifactId;
  private final Properties facts;

  private Version(String artifactId, Properties facts) {
    this.artifactId = artifactId;
    this.facts = facts;
  }

  public static Map<String, Version> identify() {
    return identify(null);
  }

  /** The artifacts that this loader sees, by id. Null means the thread's context loader. */
  public static Map<String, Version> identify(@Nullable ClassLoader loader) {
    if (loader == null) loader = Thread.currentThread().getContextClassLoader();
    if (loader == null) loader = Version.class.getClassLoader();
    var facts = new Properties();
    try {
      for (URL resource : Collections.list(loader.getResources(RESOURCE))) {
        try (InputStream text = resource.openStream()) {
          facts.load(text);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    Map<String, Version> versions = new TreeMap<>();
    for (String key : facts.stringPropertyNames()) {
      if (!key.endsWith(VERSION)) continue;
      String id = key.substring(0, key.length() - VERSION.length());
      versions.put(id, new Version(id, facts));
    }
    return versions;
  }

  public String artifactId() {
    return artifactId;
  }

  public String artifactVersion() {
    return fact(VERSION, "");
  }

  /** 0 if it is not known. */
  public long buildTimeMillis() {
    return time(".buildDate");
  }

  /** 0 if it is not known. */
  public long commitTimeMillis() {
    return time(".commitDate");
  }

  public String shortCommitHash() {
    return fact(".shortCommitHash", "0");
  }

  public String longCommitHash() {
    return fact(".longCommitHash", "0");
  }

  public String repositoryStatus() {
    return fact(".repoStatus", "eddy");
  }

  private String fact(String suffix, String fallback) {
    return facts.getProperty(artifactId + suffix, fallback);
  }

  private long time(String suffix) {
    return OffsetDateTime.parse(
            fact(suffix, "1970-01-01 00:00:00 +0000"),
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss Z"))
        .toInstant()
        .toEpochMilli();
  }

  @Override
  public String toString() {
    String status = repositoryStatus();
    return artifactId
        + '-'
        + artifactVersion()
        + '.'
        + shortCommitHash()
        + (status.equals("clean") ? "" : " (repository: " + status + ')');
  }
}
