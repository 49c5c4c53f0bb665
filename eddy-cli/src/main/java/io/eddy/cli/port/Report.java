package io.eddy.cli.port;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers what the checks find, and gives the verdict. */
final class Report {
  enum Verdict {
    LINKS(0),
    DOES_NOT_LINK(1),
    CANNOT_TELL(2);

    final int exitCode;

    Verdict(int exitCode) {
      this.exitCode = exitCode;
    }
  }

  private static final int USERS_SHOWN = 3;

  /** Each problem, with the classes that have it. */
  private final SortedMap<String, SortedSet<String>> problems = new TreeMap<>();

  private final SortedSet<String> notGiven = new TreeSet<>();
  private final SortedSet<String> skippedSources = new TreeSet<>();
  private final SortedSet<String> otherPrefixes = new TreeSet<>();
  private boolean overridesUnchecked;
  private int skipped;
  private int classes;
  private int users;

  void add(String type, @Nullable Signature member, String complaint, String user, String source) {
    problems
        .computeIfAbsent(
            dotted(type) + (member == null ? "" : "." + member) + ' ' + complaint,
            _ -> new TreeSet<>())
        .add(dotted(user) + " (" + source + ')');
  }

  void notGiven(String type) {
    notGiven.add(dotted(type));
  }

  void overridesUnchecked() {
    overridesUnchecked = true;
  }

  void otherPrefix(String prefix) {
    otherPrefixes.add(dotted(prefix));
  }

  void skipped(String source) {
    skipped++;
    skippedSources.add(source);
  }

  void checked(boolean usesLibrary) {
    classes++;
    if (usesLibrary) users++;
  }

  Verdict verdict() {
    if (!problems.isEmpty()) return Verdict.DOES_NOT_LINK;
    boolean open = classes == 0 || usesOnlyOtherPrefixes() || !notGiven.isEmpty();
    return open ? Verdict.CANNOT_TELL : Verdict.LINKS;
  }

  private boolean usesOnlyOtherPrefixes() {
    return users == 0 && !otherPrefixes.isEmpty();
  }

  List<String> lines(UnaryOperator<String> alternatives, boolean everyName) {
    int most = everyName ? Integer.MAX_VALUE : USERS_SHOWN;
    List<String> lines = new ArrayList<>();
    Map<String, List<String>> byAdvice =
        problems.keySet().stream()
            .collect(Collectors.groupingBy(alternatives, LinkedHashMap::new, Collectors.toList()));
    byAdvice.forEach((advice, group) -> {
      for (String problem : group) {
        lines.add(problem);
        list("used by ", requireNonNull(problems.get(problem)), most, lines);
      }
      if (!advice.isEmpty()) lines.add("Instead: " + advice);
      lines.add("");
    });
    if (!notGiven.isEmpty()) {
      lines.add("Some inherited members went unchecked. Add the jars that hold these supertypes:");
      list("", notGiven, most, lines);
    }
    if (overridesUnchecked)
      lines.add("Some overrides went unchecked. Add Netty's jars to find those never called.");
    if (skipped > 0) {
      lines.add("Skipped " + count(skipped, "class", "classes") + " of Netty or Eddy, from:");
      list("", skippedSources, most, lines);
    }
    if (!otherPrefixes.isEmpty()) {
      lines.add(
          "Uses of Netty under another prefix went unchecked. To check them, run again with:");
      list("--prefix ", otherPrefixes, Integer.MAX_VALUE, lines);
    }
    lines.add(conclusion());
    return lines;
  }

  private static void list(String prefix, Set<String> names, int most, List<String> lines) {
    names.stream().limit(most).forEach(name -> lines.add("    " + prefix + name));
    if (names.size() > most) lines.add("    and " + (names.size() - most) + " more");
  }

  private String conclusion() {
    if (classes == 0) return "Cannot tell: the input has no classes to check.";
    if (usesOnlyOtherPrefixes()) return "Cannot tell: Netty is used only under another prefix.";
    String scope = "Netty is used by " + users + " of " + count(classes, "class", "classes") + '.';
    return switch (verdict()) {
      case LINKS -> "Links against Eddy. " + scope;
      case CANNOT_TELL -> "Cannot tell without those supertypes. " + scope;
      case DOES_NOT_LINK ->
          "Does not link against Eddy: "
              + count(problems.size(), "problem", "problems")
              + ". "
              + scope;
    };
  }

  private static String count(int number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }

  static String dotted(String name) {
    return name.replace('/', '.');
  }
}
