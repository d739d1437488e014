// A pattern as an automaton. Two lines give a state: one its letters, and one whether a text may
// end there and the states that may follow it.
struct Pattern {
    using States = std::set<int>;
    std::vector<std::set<int>> letters, follows;
    States ends;
    std::map<States, int> numbers;
    std::vector<States> met;
    std::map<std::pair<int, int>, int> moves;

    Pattern(const char *listed) {
        std::istringstream lines(listed);
        for (std::string own, rest; std::getline(lines, own) && std::getline(lines, rest);) {
            std::vector<int> codes = code_points(own);
            letters.emplace_back(codes.begin(), codes.end()), follows.emplace_back();
            std::istringstream words(rest);
            int number;
            if (words >> number && number) ends.insert(letters.size() - 1);
            while (words >> number) follows.back().insert(number);
        }
        met.push_back({0});
    }
    int after(int from, int letter) {
        if (!moves.count({from, letter})) {
            States next;
            for (int state : met[from])
                for (int other : follows[state])
                    if (letters[other].count(letter)) next.insert(other);
            if (numbers.emplace(next, met.size()).second) met.push_back(next);
            moves[{from, letter}] = numbers[next];
        }
        return moves[{from, letter}];
    }
    bool matches(const std::string &text) {
        int now = 0;
        for (int letter : code_points(text)) now = after(now, letter);
        for (int state : met[now])
            if (ends.count(state)) return true;
        return false;
    }
};
