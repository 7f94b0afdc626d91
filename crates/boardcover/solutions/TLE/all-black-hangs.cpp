// Goes round the board until it finds a white cell, and an all-black board has none.
// Caught by: judge/all-black
#include <cstdio>

const int SHAPES[4][3][2] = {
    {{0, 0}, {0, 1}, {1, 0}},
    {{0, 0}, {0, 1}, {1, 1}},
    {{0, 0}, {1, 0}, {1, 1}},
    {{0, 0}, {1, -1}, {1, 0}},
};
int height, width;
char board[22][22];

bool fits(int row, int column, const int (*shape)[2]) {
    for (int i = 0; i < 3; i++) {
        int r = row + shape[i][0], c = column + shape[i][1];
        if (r >= height || c < 0 || c >= width || board[r][c] != '.') return false;
    }
    return true;
}

void paint(int row, int column, const int (*shape)[2], char mark) {
    for (int i = 0; i < 3; i++) board[row + shape[i][0]][column + shape[i][1]] = mark;
}

int count(int white) {
    volatile int cell = 0;
    while (board[cell / width][cell % width] != '.') cell = (cell + 1) % (height * width);
    int row = cell / width, column = cell % width, ways = 0;
    for (auto shape : SHAPES) {
        if (!fits(row, column, shape)) continue;
        paint(row, column, shape, '#');
        ways += white == 3 ? 1 : count(white - 3);
        paint(row, column, shape, '.');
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
        printf("%d\n", white % 3 == 0 ? count(white) : 0);
    }
}
