import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        char[] s = in.readLine().toCharArray(), p = in.readLine().toCharArray();
        int[] border = new int[p.length + 1];
        for (int i = 1, k = 0; i < p.length; i++) {
            while (k > 0 && p[i] != p[k]) k = border[k];
            if (p[i] == p[k]) k++;
            border[i + 1] = k;
        }
        int count = 0, k = 0;
        for (char c : s) {
            while (k > 0 && c != p[k]) k = border[k];
            if (c == p[k]) k++;
            if (k == p.length) {
                count++;
                k = border[k];
            }
        }
        System.out.println(count);
    }
}
