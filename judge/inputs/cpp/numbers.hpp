// Exact arithmetic: integers of any size, and ratios of them.

using Limbs = std::vector<long long>;  // in base 10^9, the lowest first, with no leading zero
const long long BASE = 1000000000;

int compare(const Limbs &a, const Limbs &b) {
    if (a.size() != b.size()) return a.size() < b.size() ? -1 : 1;
    for (size_t i = a.size(); i--;)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}

// a + b * factor * BASE^shift, which must not be negative.
void add_to(Limbs &a, const Limbs &b, long long factor, size_t shift) {
    long long carry = 0;
    for (size_t i = 0; i < b.size() || carry; i++) {
        if (a.size() <= i + shift) a.resize(i + shift + 1);
        long long sum = a[i + shift] + carry + (i < b.size() ? b[i] * factor : 0);
        a[i + shift] = (sum % BASE + BASE) % BASE;
        carry = (sum - a[i + shift]) / BASE;
    }
    while (!a.empty() && !a.back()) a.pop_back();
}

// Leaves the remainder in a. Each digit is estimated from below until none is left to take.
Limbs divide_limbs(Limbs &a, const Limbs &b) {
    auto from = [](const Limbs &x, size_t lowest) {
        double value = 0;
        for (size_t i = x.size(); i > lowest; i--) value = value * BASE + x[i - 1];
        return value;
    };
    size_t dropped = b.size() > 3 ? b.size() - 3 : 0;
    Limbs quotient;
    for (size_t shift = a.size(); shift--;) {
        while (a.size() >= b.size() + shift && compare(Limbs(a.begin() + shift, a.end()), b) >= 0) {
            long long digit = std::max(1.0, from(a, dropped + shift) / from(b, dropped) - 0.5);
            add_to(a, b, -digit, shift);
            add_to(quotient, {digit}, 1, shift);
        }
    }
    return quotient;
}

struct Int {
    long long small;                   // the value, or the sign of a large one
    std::shared_ptr<const Limbs> big;  // set from 10^18 on

    Int(long long value = 0) : small(value) {
        if (value <= -BASE * BASE || value >= BASE * BASE) *this = of(limbs(), value < 0 ? -1 : 1);
    }
    static Int of(Limbs limbs, int sign) {
        while (!limbs.empty() && !limbs.back()) limbs.pop_back();
        if (limbs.size() > 2) {
            Int large(sign);
            large.big = std::make_shared<const Limbs>(std::move(limbs));
            return large;
        }
        limbs.resize(2);
        return sign * (limbs[1] * BASE + limbs[0]);
    }
    static Int parse(const std::string &text) {
        if (text.size() < 18) return std::atoll(text.c_str());
        int start = text[0] == '-';
        Limbs limbs;
        for (int end = text.size(); end > start; end -= 9) {
            int from = std::max(start, end - 9);
            limbs.push_back(std::atoll(text.substr(from, end - from).c_str()));
        }
        return of(limbs, start ? -1 : 1);
    }
    Limbs limbs() const {
        if (big) return *big;
        Limbs limbs;
        for (long long rest = small; rest; rest /= BASE) limbs.push_back(std::llabs(rest % BASE));
        return limbs;
    }
    int sign() const { return (small > 0) - (small < 0); }
    explicit operator bool() const { return small != 0; }
};

int compare(const Int &a, const Int &b) {
    if (!a.big && !b.big) return (a.small > b.small) - (a.small < b.small);
    if (a.sign() != b.sign()) return a.sign() < b.sign() ? -1 : 1;
    return a.sign() * (a.big && b.big ? compare(*a.big, *b.big) : a.big ? 1 : -1);
}

Int operator-(Int a) {
    a.small = -a.small;
    return a;
}

Int operator+(const Int &a, const Int &b) {
    if (!a.big && !b.big) return a.small + b.small;
    Limbs x = a.limbs(), y = b.limbs();
    bool is_first_larger = compare(x, y) >= 0;
    if (!is_first_larger) x.swap(y);
    add_to(x, y, a.sign() * b.sign(), 0);
    return Int::of(x, is_first_larger ? a.sign() : b.sign());
}

Int operator*(const Int &a, const Int &b) {
    if (!a.big && !b.big && std::fabs((double)a.small * b.small) < 9e18) return a.small * b.small;
    Limbs x = a.limbs(), y = b.limbs(), product;
    for (size_t i = 0; i < y.size(); i++) add_to(product, x, y[i], i);
    return Int::of(product, a.sign() * b.sign());
}

// Rounds down. A rule is also worked out where it does not apply, so x / 0 is 0.
Int operator/(const Int &a, const Int &b) {
    if (!b) return 0;
    bool is_negative = a.sign() * b.sign() < 0;
    if (!a.big && !b.big) return a.small / b.small - (is_negative && a.small % b.small);
    Limbs rest = a.limbs(), quotient = divide_limbs(rest, b.limbs());
    return Int::of(quotient, is_negative ? -1 : 1) + Int(-(is_negative && !rest.empty()));
}

Int floor_of(const Int &a) { return a; }

struct Ratio {
    Int top, bottom = 1;
    bool is_decimal = false;  // if not, dividing rounds down

    Ratio(long long value = 0) : top(value) {}
    Ratio(Int value) : top(value) {}
    Ratio(Int above, Int below) : is_decimal(true) {
        Int divisor = below, rest = above;
        while (rest) divisor = divisor + -(divisor / rest * rest), std::swap(divisor, rest);
        if (divisor.sign() != below.sign()) divisor = -divisor;
        top = above / divisor, bottom = below / divisor;
    }
    explicit operator bool() const { return bool(top); }
};

int compare(const Ratio &a, const Ratio &b) { return compare(a.top * b.bottom, b.top * a.bottom); }
Int floor_of(const Ratio &a) { return a.top / a.bottom; }

Ratio operator-(Ratio a) {
    a.top = -a.top;
    return a;
}

Ratio operator+(const Ratio &a, const Ratio &b) {
    if (!a.is_decimal && !b.is_decimal) return a.top + b.top;
    return {a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
}

Ratio operator*(const Ratio &a, const Ratio &b) {
    if (!a.is_decimal && !b.is_decimal) return a.top * b.top;
    return {a.top * b.top, a.bottom * b.bottom};
}

Ratio operator/(const Ratio &a, const Ratio &b) {
    if (!b || (!a.is_decimal && !b.is_decimal)) return a.top / b.top;
    return {a.top * b.bottom, a.bottom * b.top};
}

#define DERIVED_OPERATORS(T)                                                       \
    T operator-(const T &a, const T &b) { return a + -b; }                         \
    T operator%(const T &a, const T &b) { return b ? a - b * floor_of(a / b) : b; } \
    bool operator<(const T &a, const T &b) { return compare(a, b) < 0; }           \
    bool operator<=(const T &a, const T &b) { return compare(a, b) <= 0; }         \
    bool operator==(const T &a, const T &b) { return compare(a, b) == 0; }         \
    bool operator!=(const T &a, const T &b) { return compare(a, b) != 0; }         \
    T min_of(const T &a, const T &b) { return b < a ? b : a; }                     \
    T max_of(const T &a, const T &b) { return a < b ? b : a; }                     \
    T abs_of(const T &a) { return a < T(0) ? -a : a; }
DERIVED_OPERATORS(Int)
DERIVED_OPERATORS(Ratio)

Ratio power_of(Ratio base, const Ratio &exponent) {
    const size_t most_limbs = 30000;
    Ratio result = 1;
    if (exponent.bottom != 1) reject("a power must be whole");
    for (Int left = abs_of(exponent.top); left; left = left / 2) {
        if (base.top.limbs().size() + base.bottom.limbs().size() > most_limbs)
            reject("a power is too large");
        if (left % 2) result = result * base;
        if (Int(1) < left) base = base * base;
    }
    if (exponent.top < 0) result = Ratio(1, 1) / result;
    return result.bottom == 1 ? Ratio(result.top) : result;
}

struct Choices {
    std::set<Int> values;

    Choices(const char *listed) {
        std::istringstream words(listed);
        for (std::string word; words >> word;) values.insert(Int::parse(word));
    }
    bool has(const Int &value) const { return values.count(value); }
    bool has(const Ratio &value) const { return value.bottom == 1 && has(value.top); }
};
