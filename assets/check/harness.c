// Runs solution.c on the puzzles that come on standard input. src/check/language.rs has the protocol.

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

#define main solution_main
#include "solution.c"
#undef main

int main(int pounce_argc, char **pounce_argv) {
    static char pounce_text[128][129];
    int pounce_first, pounce_second, pounce_count;
    printf("\n%sready\n", pounce_argv[pounce_argc - 1]);
    while (fflush(stdout) == 0 && scanf("%d %d %d", &pounce_first, &pounce_second, &pounce_count) == 3) {
        char *pounce_rows[128];
        for (int pounce_row = 0; pounce_row < pounce_count; pounce_row++) {
            pounce_rows[pounce_row] = pounce_text[pounce_row];
            if (scanf("%128s", pounce_text[pounce_row]) != 1) return 1;
        }
#if defined(CALL_canMouseWin)
        bool pounce_answer = canMouseWin(pounce_rows, pounce_count, pounce_first, pounce_second);
#elif defined(CALL_canIWin)
        bool pounce_answer = canIWin(pounce_first, pounce_second);
        (void)pounce_rows;
#else
        static int pounce_cells[128][128], *pounce_grid[128], pounce_widths[128];
        for (int pounce_row = 0; pounce_row < pounce_count; pounce_row++) {
            pounce_grid[pounce_row] = pounce_cells[pounce_row];
            pounce_widths[pounce_row] = (int)strlen(pounce_rows[pounce_row]);
            for (int pounce_col = 0; pounce_col < pounce_widths[pounce_row]; pounce_col++)
                pounce_grid[pounce_row][pounce_col] = pounce_rows[pounce_row][pounce_col] - '0';
        }
        bool pounce_answer = canReachCheese(pounce_grid, pounce_count, pounce_widths);
#endif
        printf("\n%s%d\n", pounce_argv[pounce_argc - 1], pounce_answer);
    }
    return 0;
}
