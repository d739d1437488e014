#include <bits/stdc++.h>
using namespace std;

int main() {
    string s, p;
    cin >> s >> p;
    int n = s.size(), m = p.size(), count = 0;
    unsigned long long wanted = 0, window = 0, power = 1;
    for (char c : p) wanted = wanted * 131 + c, power *= 131;
    for (int i = 0; i < n; i++) {
        window = window * 131 + s[i];
        if (i >= m) window -= power * s[i - m];
        if (i >= m - 1 && window == wanted) count++;
    }
    cout << count << "\n";
}
