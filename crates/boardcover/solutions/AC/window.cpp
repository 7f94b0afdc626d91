// Slides a 2x2 window in reading order. Its top-left cell cannot be covered later.
#include <cstdio>

int height, width;
char board[22][22];

bool is_white(int r, int c) { return r < height && c < width && board[r][c] == '.'; }

int count(int cell) {
    if (cell == height * width) return 1;
    int row = cell / width, column = cell % width;
    int ways = is_white(row, column) ? 0 : count(cell + 1);
    // A tile is the window less one corner, which may be the top-left only if that is covered.
    for (int spared = 0; spared < 4; spared++) {
        bool fits = spared > 0 || !is_white(row, column);
        for (int i = 0; i < 4; i++) fits &= i == spared || is_white(row + i / 2, column + i % 2);
        if (!fits) continue;
        for (int i = 0; i < 4; i++) if (i != spared) board[row + i / 2][column + i % 2] = '#';
        ways += count(cell + 1);
        for (int i = 0; i < 4; i++) if (i != spared) board[row + i / 2][column + i % 2] = '.';
    }
    return ways;
}

int main() {
    int boards;
    if (scanf("%d", &boards) != 1) return 1;
    while (boards-- && scanf("%d %d", &height, &width) == 2) {
        int white = 0;
        for (int r = 0; r < height; r++) {
            if (scanf("%s", board[r]) != 1) return 1;
            for (int c = 0; c < width; c++) white += board[r][c] == '.';
        }
        printf("%d\n", white % 3 == 0 ? count(0) : 0);
    }
}
