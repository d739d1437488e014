// Gives every square room to note each of the 200 pieces that might attack it: 200 MB in all.
#include <array>
#include <cstdlib>
#include <iostream>
#include <vector>

struct Square { char piece; std::array<bool, 200> attackers; };

int main() {
    int rows, columns, count, safe = 0;
    std::cin >> rows >> columns;
    std::vector<std::vector<Square>> board(rows + 1, std::vector<Square>(columns + 1));
    std::vector<std::array<int, 2>> pieces;
    for (char kind : {'Q', 'N', 'P'}) {
        std::cin >> count;
        for (int r, c; count-- && std::cin >> r >> c; pieces.push_back({r, c})) board[r][c].piece = kind;
    }
    for (size_t id = 0; id < pieces.size(); id++)
        for (int move = 0; move < 25; move++) {
            auto [r, c] = pieces[id];
            int down = move / 5 - 2, right = move % 5 - 2;
            bool slides = board[r][c].piece == 'Q' && std::abs(down) < 2 && std::abs(right) < 2;
            bool goes = slides || (board[r][c].piece == 'N' && std::abs(down * right) == 2);
            for (; goes; goes = slides) {
                r += down, c += right;
                if (r < 1 || r > rows || c < 1 || c > columns || board[r][c].piece) break;
                board[r][c].attackers[id] = true;
            }
        }
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= columns; c++)
            safe += !board[r][c].piece && board[r][c].attackers == std::array<bool, 200>{};
    std::cout << safe << '\n';
}
