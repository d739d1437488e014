int main(int argc, char **argv) {
#ifdef TESTLIB_CODES
    bool is_testlib = true;
#else
    bool is_testlib = false;
#endif
    std::string group;
    for (int i = 1; i < argc; i++) {
        std::string word = argv[i];
        is_testlib |= word == "--testlib" || word == "--testset";
        if (word == "--group" && i + 1 < argc) group = argv[++i];
    }
    std::vector<char> buffer(1 << 16);
    while (size_t size = std::fread(buffer.data(), 1, buffer.size(), stdin))
        input.append(buffer.data(), size);
    try {
        validate(group);
    } catch (const Invalid &invalid) {
        std::fprintf(stderr, "%s\n", invalid.reason.c_str());
        return is_testlib ? 3 : 43;
    }
    return is_testlib ? 0 : 42;
}
