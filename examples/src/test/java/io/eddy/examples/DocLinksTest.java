package io.eddy.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every relative link in the project's Markdown names a file, and a heading in it, that exist. */
class DocLinksTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.+)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs).filter(page -> page.toString().endsWith(".md")).toList();
    }
  }

  private static List<String> find(Pattern pattern, Path page) throws IOException {
    String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    return pattern.matcher(prose).results().map(found -> found.group(1)).toList();
  }

  /** As GitHub makes them: without punctuation, and numbered if a heading repeats. */
  private static Set<String> anchorsOf(Path page) throws IOException {
    Set<String> anchors = new HashSet<>();
    for (String heading : find(HEADING, page)) {
      String stem = heading.toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "");
      String anchor = stem.replace(' ', '-');
      for (int repeat = 0; !anchors.add(repeat == 0 ? anchor : anchor + '-' + repeat); ) repeat++;
    }
    return anchors;
  }

  private static List<String> brokenLinksIn(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : find(RELATIVE_LINK, page)) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      if (!Files.exists(target) || (parts.length == 2 && !anchorsOf(target).contains(parts[1])))
        broken.add(link);
    }
    return broken;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theLinksLeadSomewhere(Path page) throws IOException {
    assertThat(brokenLinksIn(page)).as("Broken links in %s", page).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingWouldBeNoticed(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("other.md"), "# Limits\n## HTTP/1.1 `codecs`\n## Limits\n");
    Path page =
        Files.writeString(
            folder.resolve("page.md"),
            """
            # Top
            [a](other.md) [b](other.md#http11-codecs) [c](other.md#limits-1) [d](#top)
            [e](https://example.test/#x) [f](gone.md) [g](other.md#top) [h](#comment)
            ```sh
            # comment
            ```
            """);
    assertThat(brokenLinksIn(page)).containsExactly("gone.md", "other.md#top", "#comment");
  }
}
