using System;
using System.Collections.Generic;

class Limits {
    static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }

    static byte[] Filled(int size) {
        var bytes = new byte[size];
        for (int i = 0; i < size; i += 1024) bytes[i] = 1;
        return bytes;
    }

    static void Main() {
        string action = Console.ReadLine().Trim();
        var kept = new List<byte[]>();
        if (action == "deep") Depth(300000);
        if (action == "hog") for (int i = 0; i < 600; i++) kept.Add(Filled(1 << 20));
        if (action == "refused") GC.KeepAlive(new long[1 << 30, 1 << 16]);
        if (action == "garbage") for (int i = 0; i < 20000; i++) Filled(16000);
#if ONLINE_JUDGE
        Console.WriteLine("ok");
#endif
    }
}
