// Runs a Java program on many inputs, loading its classes afresh for each.
// Usage: JvmWarm.java MAIN_CLASS PATH... It speaks the protocol of python_warm.py.
import java.io.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;

public class JvmWarm {
    static String readLine(InputStream from) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int letter; (letter = from.read()) != '\n'; line.append((char) letter))
            if (letter < 0) System.exit(0);
        return line.toString();
    }

    /** Whether all of the program's threads ended in time. */
    static boolean await(ThreadGroup group, long deadline) throws InterruptedException {
        for (Thread[] left = new Thread[1]; group.enumerate(left) > 0; ) {
            long milliseconds = (deadline - System.nanoTime()) / 1_000_000;
            if (milliseconds <= 0) return false;
            left[0].join(milliseconds);
        }
        return true;
    }

    public static void main(String[] words) throws Exception {
        InputStream requests = System.in;
        PrintStream replies = System.out;
        URL[] path = new URL[words.length - 1];
        for (int i = 1; i < words.length; i++) path[i - 1] = new File(words[i]).toURI().toURL();
        AtomicBoolean failed = new AtomicBoolean();
        ThreadGroup group = new ThreadGroup("program") {
            public void uncaughtException(Thread thread, Throwable error) { failed.set(true); }
        };
        while (true) {
            String[] header = readLine(requests).split(" ");
            byte[][] parts = new byte[3][];
            for (int i = 0; i < 3; i++) parts[i] = requests.readNBytes(Integer.parseInt(header[i]));
            if (parts[0].length > 0) System.setProperty("judge.variant", new String(parts[0], StandardCharsets.UTF_8));
            String[] arguments = parts[1].length == 0 ? new String[0] : new String(parts[1], StandardCharsets.UTF_8).split("\0");
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(parts[2]));
            System.setOut(new PrintStream(output, false, "UTF-8"));
            System.getProperties().put("judge.counts", new long[0]);
            failed.set(false);
            long began = System.nanoTime();
            try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
                new Thread(group, () -> {
                    try {
                        var main = loader.loadClass(words[0]).getMethod("main", String[].class);
                        main.setAccessible(true);
                        main.invoke(null, (Object) arguments);
                    } catch (ReflectiveOperationException error) {
                        failed.set(true);
                    }
                }).start();
                // A thread cannot be stopped, so one that takes twice its time on the clock ends the server.
                if (!await(group, began + (long) (Double.parseDouble(header[3]) * 2e9))) {
                    replies.print("-3\n");
                    replies.flush();
                    Runtime.getRuntime().halt(0);
                }
            }
            StringBuilder reply = new StringBuilder().append(failed.get() ? -1 : output.size());
            reply.append(' ').append((System.nanoTime() - began) / 1000).append(" 0");
            for (long count : (long[]) System.getProperties().get("judge.counts")) reply.append(' ').append(count);
            replies.print(reply.append('\n'));
            if (!failed.get()) output.writeTo(replies);
            replies.flush();
        }
    }
}
