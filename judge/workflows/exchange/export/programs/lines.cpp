
// Compares line by line. Blanks at the ends of lines, and empty lines at the end, do not count.

#include <cctype>
#include <fstream>
#include <iostream>
#include <string>

bool read_line(std::istream &stream, std::string &line) {
    line.clear();
    bool is_there = bool(std::getline(stream, line));
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (IGNORE_CASE)
        for (char &letter : line) letter = std::tolower((unsigned char)letter);
    return is_there;
}

int main(int argc, char **argv) {
    if (argc < 4) return 1;
    std::ios::sync_with_stdio(false);
    std::ifstream answer(argv[2]);
    std::string expected, actual;
    for (long long number = 1; read_line(answer, expected) | read_line(std::cin, actual); number++) {
        if (expected == actual) continue;
        std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << "Line " << number << " differs.\n";
        return 43;
    }
    return 42;
}
