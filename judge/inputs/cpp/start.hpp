#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

struct Invalid {
    std::string reason;
};

[[noreturn]] void reject(const std::string &reason, unsigned line = 0) {
    throw Invalid{line ? "line " + std::to_string(line) + ": " + reason : reason};
}
