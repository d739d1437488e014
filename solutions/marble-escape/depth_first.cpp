// Try every sequence of tilts, moving the marbles a square at a time. After a tilt only the
// two sideways ones can reach anything new, which leaves 4 * 2^9 sequences.
#include <iostream>
#include <string>

std::string board;  // the rows, end to end
int columns;
constexpr int FALLEN = -1;

bool nudge(int &marble, int other, int step) {
    if (marble == FALLEN || board[marble + step] == '#' || marble + step == other) return false;
    marble = board[marble + step] == 'O' ? FALLEN : marble + step;
    return true;
}

bool wins(int red, int blue, int step, int tilts_left) {
    while (nudge(red, blue, step) || nudge(blue, red, step)) {}
    if (blue == FALLEN) return false;
    if (red == FALLEN) return true;
    int sideways = step == 1 || step == -1 ? columns : 1;
    return tilts_left > 1 &&
           (wins(red, blue, sideways, tilts_left - 1) || wins(red, blue, -sideways, tilts_left - 1));
}

int main() {
    int rows;
    std::cin >> rows >> columns;
    for (std::string row; rows-- && std::cin >> row;) board += row;
    bool can_win = false;
    for (int step : {1, -1, columns, -columns})
        can_win |= wins(board.find('R'), board.find('B'), step, 10);
    std::cout << can_win << '\n';
}
