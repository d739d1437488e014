Int times_modulo(const Int &a, const Int &b, const Int &modulus) {
#ifdef __SIZEOF_INT128__
    if (!modulus.big) return (long long)((__int128)a.small * b.small % modulus.small);
#endif
    return a * b % modulus;
}

// Miller and Rabin's test.
bool is_prime(const Int &value, const Choices &witnesses) {
    if (value < 2) return false;
    for (const Int &witness : witnesses.values)
        if (!(value % witness)) return value == witness;
    Int odd = value - 1;
    int twos = 0;
    for (; !(odd % 2); twos++) odd = odd / 2;
    for (Int base : witnesses.values) {
        Int power = 1;
        for (Int left = odd; left; left = left / 2, base = times_modulo(base, base, value))
            if (left % 2) power = times_modulo(power, base, value);
        bool passes = power == 1;
        for (int i = 0; i < twos; i++, power = times_modulo(power, power, value))
            passes |= power == value - 1;
        if (!passes) return false;
    }
    return true;
}
