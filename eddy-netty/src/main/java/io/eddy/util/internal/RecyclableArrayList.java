package io.eddy.util.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;

/** A list that refuses null. It is never reused. One thread at a time may use it. */
public final class RecyclableArrayList extends ArrayList<Object> {
  private static final long serialVersionUID = 1;

  private boolean inserted;

  private RecyclableArrayList(int capacity) {
    super(capacity);
  }

  public static RecyclableArrayList newInstance() {
    return newInstance(8);
  }

  public static RecyclableArrayList newInstance(int capacity) {
    return new RecyclableArrayList(capacity);
  }

  @Override
  public boolean add(Object element) {
    return super.add(admit(element));
  }

  @Override
  public void add(int index, Object element) {
    super.add(index, admit(element));
  }

  @Override
  public Object set(int index, Object element) {
    return super.set(index, admit(element));
  }

  @Override
  public boolean addAll(Collection<?> elements) {
    return addAll(size(), elements);
  }

  @Override
  public boolean addAll(int index, Collection<?> elements) {
    for (Object element : elements) admit(element);
    return super.addAll(index, elements);
  }

  private Object admit(Object element) {
    requireNonNull(element, "element");
    inserted = true;
    return element;
  }

  public boolean insertSinceRecycled() {
    return inserted;
  }

  /** Empties the list. */
  public boolean recycle() {
    clear();
    inserted = false;
    return true;
  }
}
