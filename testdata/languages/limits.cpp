#pragma GCC optimize("O3")
#ifdef __x86_64__
#pragma GCC target("sse4.2,popcnt")
#endif
#include <bits/stdc++.h>

int main() {
    std::string action;
    std::ifstream("/dev/stdin") >> action;
    std::function<int(int)> depth = [&](int n) { return n ? depth(n - 1) + 1 : 0; };
    static std::vector<char> kept;
    if (action == "deep") std::thread([&] { depth(500000); }).join();
    if (action == "hog") kept.assign(600 << 20, 1);
    if (action == "refused") kept.reserve(1LL << 50);
#ifdef ONLINE_JUDGE
    std::cout << "ok\n";
#endif
}
