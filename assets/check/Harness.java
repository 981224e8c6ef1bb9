import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Runs Solution on the puzzles that come on standard input. src/checker/language.rs has the protocol. */
final class Harness {
    private Harness() {}

    private static Object[] arguments(String function, String line) {
        String[] words = line.trim().split(" ");
        String[] rows = Arrays.copyOfRange(words, 3, words.length);
        int first = Integer.parseInt(words[0]);
        int second = Integer.parseInt(words[1]);
        if (function.equals("canMouseWin")) return new Object[] {rows, first, second};
        if (function.equals("canIWin")) return new Object[] {first, second};
        return new Object[] {Arrays.stream(rows).map(row -> row.chars().map(cell -> cell - '0').toArray()).toArray(int[][]::new)};
    }

    private static void serve(String function, String marker) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        var constructor = Class.forName("Solution").getDeclaredConstructor();
        constructor.setAccessible(true);
        answers.println("\n" + marker + "ready");
        for (String line; (line = requests.readLine()) != null; ) {
            Object[] arguments = arguments(function, line);
            Class<?>[] types = Arrays.stream(arguments).map(one -> one instanceof Integer ? int.class : one.getClass()).toArray(Class<?>[]::new);
            Method method = constructor.getDeclaringClass().getDeclaredMethod(function, types);
            method.setAccessible(true);
            answers.println("\n" + marker + method.invoke(constructor.newInstance(), arguments));
        }
    }

    public static void main(String[] arguments) {
        Runnable run = () -> {
            try {
                serve(arguments[0], arguments[1]);
            } catch (NoSuchMethodException missing) {
                System.out.println("\n" + arguments[1] + "signature");
            } catch (Exception wrapped) {
                Throwable error = wrapped instanceof InvocationTargetException ? wrapped.getCause() : wrapped;
                System.err.println(error);
                Arrays.stream(error.getStackTrace())
                    .filter(frame -> "Solution.java".equals(frame.getFileName()))
                    .limit(6)
                    .forEach(frame -> System.err.println("    at " + frame));
                System.exit(1);
            }
        };
        new Thread(null, run, "solution", 256 << 20).start();
    }
}
