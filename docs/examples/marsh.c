/* A solution to the tutorial's marsh problem, with a bug to find. */
#include <stdio.h>
#include <string.h>

#define SIDE 50
#define CELLS (SIDE * SIDE)

static char map[SIDE][SIDE + 1];
static int minutes[CELLS], queue[CELLS], is_queued[CELLS];

int main(void) {
    int cases, rows, columns;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &rows, &columns) == 2) {
        int home = 0, inn = 0, head = 0, tail = 0;
        for (int row = 0; row < rows && scanf("%50s", map[row]) == 1; row++) {
            for (int column = 0; column < columns; column++) {
                if (map[row][column] == 'H') home = row * SIDE + column;
                if (map[row][column] == 'I') inn = row * SIDE + column;
            }
        }
        memset(minutes, -1, sizeof minutes);
        minutes[queue[tail++] = home] = 0;
        while (head < tail) {
            int cell = queue[head++ % CELLS];
            is_queued[cell] = 0;
            for (int way = 0; way < 4; way++) {
                int row = cell / SIDE + (way == 0) - (way == 1), column = cell % SIDE + (way == 2) - (way == 3);
                if (row < 0 || row >= rows || column < 0 || column >= columns || map[row][column] == '#') continue;
                int next = row * SIDE + column, then = minutes[cell] + (map[row][column] == '~' ? 3 : 1);
                if (minutes[next] < 0) {
                    minutes[next] = then;
                    if (!is_queued[next]++) queue[tail++ % CELLS] = next;
                }
            }
        }
        if (minutes[inn] < 0) puts("stuck");
        else printf("%d\n", minutes[inn]);
    }
    return 0;
}
