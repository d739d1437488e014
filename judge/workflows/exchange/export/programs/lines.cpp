
// Compares line by line. Blanks at the ends of lines, and empty lines at the end, do not count.

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <string>

std::string tidied(std::istream &stream) {
    std::string text;
    for (std::string line; std::getline(stream, line);)
        text += line.erase(line.find_last_not_of(" \t\r") + 1) + '\n';
    text.erase(text.find_last_not_of('\n') + 1);
    return text;
}

bool is_same(unsigned char a, unsigned char b) {
    if (JOIN_LINES && (a == ' ' || a == '\n')) return b == ' ' || b == '\n';
    return IGNORE_CASE ? std::tolower(a) == std::tolower(b) : a == b;
}

int main(int argc, char **argv) {
    if (argc < 4) return 1;
    std::ios::sync_with_stdio(false);
    std::ifstream answer(argv[2]);
    std::string wanted = tidied(answer), given = tidied(std::cin);
    auto ends = std::mismatch(wanted.begin(), wanted.end(), given.begin(), given.end(), is_same);
    if (ends.first == wanted.end() && ends.second == given.end()) return 42;
    std::ofstream message(std::string(argv[3]) + "/judgemessage.txt");
    message << "Line " << 1 + std::count(given.begin(), ends.second, '\n') << " differs.\n";
    return 43;
}
