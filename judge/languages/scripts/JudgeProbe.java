// Appended to a Java program that has counters and switches; probe.c explains them.
final class JudgeProbe {
    static final long[] counts = new long[SITES];
    static final boolean[] on = new boolean[SWITCHES];
    private static final int[] chosen = new int[3];

    static {
        String variant = System.getProperty("judge.variant", System.getenv("JUDGE_VARIANT"));
        for (int i = 0; variant != null && i < 3; i++) chosen[i] = Integer.parseInt(variant.split(" ")[i]);
        on[chosen[0]] = chosen[1] == 0;
        System.getProperties().put("judge.counts", counts);
    }

    static boolean called(int function, int call) {
        if (function == chosen[1]) on[chosen[0]] = call == chosen[2];
        return false;
    }

    static boolean saw(int site, double value) {
        counts[site] = Math.max(counts[site], (long) value);
        return false;
    }
}
