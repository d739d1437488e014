// For each square and each queen, it goes through every piece in search of one in between:
// 10^6 * 100 * 300 steps on the largest board.
#include <cstdlib>
#include <iostream>
#include <vector>

struct Piece { int kind, row, column; };

int main() {
    int rows, columns, count, safe = 0;
    std::cin >> rows >> columns;
    std::vector<Piece> pieces;
    for (int kind = 0; kind < 3 && std::cin >> count; kind++)
        for (Piece p{kind}; count-- && std::cin >> p.row >> p.column;) pieces.push_back(p);
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= columns; c++) {
            bool unsafe = false;
            for (Piece p : pieces) {
                int down = r - p.row, right = c - p.column, between = 0;
                unsafe |= (!down && !right) || (p.kind == 1 && std::abs(down * right) == 2);
                if (p.kind != 0) continue;
                for (Piece other : pieces) {
                    int y = other.row - p.row, x = other.column - p.column;
                    int along = y * down + x * right;
                    between += y * right == x * down && along > 0 && along < down * down + right * right;
                }
                unsafe |= !between && (!down || !right || std::abs(down) == std::abs(right));
            }
            safe += !unsafe;
        }
    std::cout << safe << '\n';
}
