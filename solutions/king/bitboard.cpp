// Each piece is one bit of a 64-bit board. A move is a shift, and a piece that leaves becomes 0.
#include <cstdint>
#include <cstdio>

using Board = std::uint64_t;
constexpr Board COLUMN_A = 0x0101010101010101, COLUMN_H = COLUMN_A << 7;

Board read_piece() {
    char name[3];
    if (std::scanf("%2s", name) != 1) return 0;
    return Board{1} << ((name[1] - '1') * 8 + (name[0] - 'A'));
}

Board shifted(Board piece, const char *move) {
    for (; *move; move++) {
        if (*move == 'R') piece = (piece & ~COLUMN_H) << 1;
        if (*move == 'L') piece = (piece & ~COLUMN_A) >> 1;
        if (*move == 'T') piece <<= 8;
        if (*move == 'B') piece >>= 8;
    }
    return piece;
}

void print_piece(Board piece) {
    int bit = __builtin_ctzll(piece);
    std::printf("%c%d\n", 'A' + bit % 8, bit / 8 + 1);
}

int main() {
    Board king = read_piece(), stone = read_piece();
    int count;
    char move[3];
    if (std::scanf("%d", &count) != 1) return 1;
    while (count-- && std::scanf("%2s", move) == 1) {
        Board next_king = shifted(king, move);
        Board next_stone = next_king == stone ? shifted(stone, move) : stone;
        if (next_king && next_stone) king = next_king, stone = next_stone;
    }
    print_piece(king);
    print_piece(stone);
}
