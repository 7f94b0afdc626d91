// Makes `visited` afresh for each start, which is 62 billion cells on the largest grid.
// Caught by: judge/largest-random
#include <cstdio>
#include <vector>

const int STEPS[4][2] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
int rows, columns, best, grid[500][500];
std::vector<std::vector<int>> visited;

void walk(int row, int column, int cells, int sum) {
    if (cells == 4) {
        if (sum > best) best = sum;
        return;
    }
    for (auto step : STEPS) {
        int r = row + step[0], c = column + step[1];
        if (r < 0 || r >= rows || c < 0 || c >= columns || visited[r][c]) continue;
        visited[r][c] = true;
        walk(r, c, cells + 1, sum + grid[r][c]);
        if (cells == 2) walk(row, column, cells + 1, sum + grid[r][c]);
        visited[r][c] = false;
    }
}

void start(int row, int column) {
    visited = std::vector(rows, std::vector(columns, 0));
    visited[row][column] = true;
    walk(row, column, 1, grid[row][column]);
}

int main() {
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            if (scanf("%d", &grid[r][c]) != 1) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) start(r, c);
    printf("%d\n", best);
}
