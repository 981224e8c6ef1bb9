package javafx.util;

/** The judge offers JavaFX's pair to every solution, and a plain JDK has none. */
public final class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }
}
