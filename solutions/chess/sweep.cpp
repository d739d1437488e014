// Instead of walking out from each queen, sweep the whole board once for each direction,
// carrying along whether the nearest piece behind is a queen.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int rows, columns;
    if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
    using Grid = std::vector<std::vector<char>>;
    const Grid blank(rows + 4, std::vector<char>(columns + 4));  // a margin of two all round
    Grid piece = blank, attacked = blank;
    for (char kind : {'Q', 'N', 'P'}) {
        int count, row, column;
        if (std::scanf("%d", &count) != 1) return 1;
        while (count-- && std::scanf("%d %d", &row, &column) == 2) piece[row + 1][column + 1] = kind;
    }

    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            if (!down && !right) continue;
            Grid lit = blank;
            for (int i = 0; i < rows; i++)
                for (int j = 0; j < columns; j++) {
                    int r = 2 + (down < 0 ? rows - 1 - i : i);
                    int c = 2 + (right < 0 ? columns - 1 - j : j);
                    lit[r][c] = piece[r][c] ? piece[r][c] == 'Q' : lit[r - down][c - right];
                    attacked[r][c] |= lit[r][c];
                }
        }

    int safe = 0;
    for (int r = 2; r < rows + 2; r++)
        for (int c = 2; c < columns + 2; c++) {
            bool is_safe = !piece[r][c] && !attacked[r][c];
            for (int down : {-2, -1, 1, 2})
                for (int right : {std::abs(down) - 3, 3 - std::abs(down)})
                    is_safe &= piece[r + down][c + right] != 'N';
            safe += is_safe;
        }
    std::printf("%d\n", safe);
}
