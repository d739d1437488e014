import java.nio.file.*;
import java.util.*;

public class Limits {
    static byte[] last;

    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    public static void main(String[] args) throws Exception {
        String action = Files.readAllLines(Path.of("/dev/stdin")).get(0);
        List<byte[]> kept = new ArrayList<>();
        if (action.equals("deep")) depth(300_000);
        if (action.equals("hog")) for (int i = 0; i < 600; i++) kept.add(new byte[1 << 20]);
        if (action.equals("refused")) kept.add(new byte[2_000_000_000]);
        if (action.equals("garbage")) for (int i = 0; i < 2000; i++) last = new byte[1 << 18];
        if (System.getProperty("ONLINE_JUDGE") != null) System.out.println("ok");
    }
}
