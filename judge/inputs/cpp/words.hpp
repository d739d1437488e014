// Words are held as numbers: a letter as its code point, and a longer word as its BLAKE2b hash.

std::vector<int> code_points(const std::string &text) {
    std::vector<int> codes;
    for (size_t at = 0; at < text.size();) {
        int code = (unsigned char)text[at++];
        int more = code < 0x80 ? 0 : code < 0xE0 ? 1 : code < 0xF0 ? 2 : 3;
        bool is_valid = code < 0x80 || (code >= 0xC0 && code < 0xF8);
        const int least[] = {0, 0x80, 0x800, 0x10000};
        if (more) code &= 0x3F >> more;
        for (int i = 0; i < more && is_valid; i++) {
            is_valid = at < text.size() && (text[at] & 0xC0) == 0x80;
            if (is_valid) code = code << 6 | (text[at++] & 0x3F);
        }
        codes.push_back(is_valid && code >= least[more] ? code : -1);
    }
    return codes;
}

long long word_code(const std::string &word) {
    if (word.size() <= 4 && code_points(word).size() == 1) return code_points(word)[0];
    const uint64_t start[] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                              0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                              0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
    const char *orders[] = {"0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194",
                            "7931dcbe265a40f8", "905724afe1bc683d", "2c6a0b834d75fe19",
                            "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5",
                            "a2847615fb9e3cd0"};
    uint64_t state[8];
    std::copy(start, start + 8, state);
    state[0] ^= 0x01010008;
    for (size_t at = 0; at == 0 || at < word.size(); at += 128) {
        uint64_t block[16] = {}, v[16];
        size_t end = std::min(word.size(), at + 128);
        for (size_t i = at; i < end; i++)
            block[(i - at) / 8] |= uint64_t((unsigned char)word[i]) << i % 8 * 8;
        std::copy(state, state + 8, v), std::copy(start, start + 8, v + 8);
        v[12] ^= end;
        if (end == word.size()) v[14] = ~v[14];
        for (int step = 0; step < 12 * 16; step++) {
            int i = step / 2 % 4, slant = step / 8 % 2, half = step % 2;
            uint64_t &a = v[i], &b = v[4 + (i + slant) % 4];
            uint64_t &c = v[8 + (i + 2 * slant) % 4], &d = v[12 + (i + 3 * slant) % 4];
            char place = orders[step / 16 % 10][step % 16];
            auto turned = [](uint64_t x, int bits) { return x >> bits | x << (64 - bits); };
            a += b + block[place <= '9' ? place - '0' : place - 'a' + 10];
            d = turned(d ^ a, half ? 16 : 32), c += d, b = turned(b ^ c, half ? 63 : 24);
        }
        for (int i = 0; i < 8; i++) state[i] ^= v[i] ^ v[i + 8];
    }
    uint64_t hash = 0;
    for (int i = 0; i < 8; i++) hash = hash << 8 | (state[0] >> 8 * i & 255);
    return hash >> 3;
}
