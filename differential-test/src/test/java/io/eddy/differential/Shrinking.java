package io.eddy.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class Shrinking {
  private Shrinking() {}

  /** The list without each element in turn, and then with each element made smaller. */
  static <T> Stream<List<T>> of(List<T> list, Function<T, Stream<T>> smaller) {
    Stream<List<T>> shorter = indexes(list).map(i -> splice(list, i, List.of()));
    Stream<List<T>> simpler =
        indexes(list)
            .flatMap(i -> smaller.apply(list.get(i)).map(less -> splice(list, i, List.of(less))));
    return Stream.concat(shorter, simpler);
  }

  private static Stream<Integer> indexes(List<?> list) {
    return IntStream.range(0, list.size()).map(i -> list.size() - 1 - i).boxed();
  }

  private static <T> List<T> splice(List<T> list, int index, List<T> replacement) {
    List<T> copy = new ArrayList<>(list);
    copy.remove(index);
    copy.addAll(index, replacement);
    return copy;
  }
}
