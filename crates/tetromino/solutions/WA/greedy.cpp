// Grows from each cell by its largest neighbour.
#include <cstdio>

const int STEPS[4][2] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
int rows, columns, best, grid[500][500];

void start(int row, int column) {
    int cells[4][2] = {{row, column}}, sum = grid[row][column];
    for (int size = 1; size < 4; size++) {
        int largest = 0;
        for (int from = 0; from < size; from++)
            for (auto step : STEPS) {
                int r = cells[from][0] + step[0], c = cells[from][1] + step[1];
                bool is_free = r >= 0 && r < rows && c >= 0 && c < columns;
                for (int i = 0; i < size; i++) is_free &= cells[i][0] != r || cells[i][1] != c;
                if (is_free && grid[r][c] > largest)
                    largest = grid[r][c], cells[size][0] = r, cells[size][1] = c;
            }
        sum += largest;
    }
    if (sum > best) best = sum;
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
