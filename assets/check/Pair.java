package javafx.util;

import java.util.Objects;

/** The judge offers JavaFX's pair to every solution, and a plain JDK has none. */
public class Pair<K, V> {
    private final K key;
    private final V value;

    public Pair(K key, V value) {
        this.key = key;
        this.value = value;
    }

    public K getKey() {
        return key;
    }

    public V getValue() {
        return value;
    }

    @Override
    public boolean equals(Object other) {
        return this == other
            || other instanceof Pair
                && Objects.equals(key, ((Pair<?, ?>) other).key)
                && Objects.equals(value, ((Pair<?, ?>) other).value);
    }

    /** Solutions nest pairs of small numbers as keys, and any plain sum of those collides all the time. */
    @Override
    public int hashCode() {
        return Integer.rotateLeft(Objects.hashCode(key) * 0x9E3779B9, 13) * 0x85EBCA6B + Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return key + "=" + value;
    }
}
