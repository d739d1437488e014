bool is_balanced(const std::string &text, const std::string &openers, const std::string &closers) {
    std::string awaited;
    for (char letter : text) {
        if (openers.find(letter) != std::string::npos) {
            awaited += closers[openers.find(letter)];
        } else if (closers.find(letter) != std::string::npos) {
            if (awaited.empty() || awaited.back() != letter) return false;
            awaited.pop_back();
        }
    }
    return awaited.empty();
}
