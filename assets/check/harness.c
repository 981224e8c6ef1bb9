// Runs solution.c on the puzzles that come on standard input. src/checker/language.rs has the protocol.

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

#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

// Each array has its exact size, so that the sanitizer sees a read past its end.
int main(int pounce_argc, char **pounce_argv) {
    int pounce_first, pounce_second, pounce_count;
    printf("\n%sready\n", pounce_argv[pounce_argc - 1]);
    while (fflush(stdout) == 0 && scanf("%d %d %d", &pounce_first, &pounce_second, &pounce_count) == 3) {
        char **pounce_rows = calloc(pounce_count, sizeof(char *));
        int **pounce_grid = calloc(pounce_count, sizeof(int *));
        int *pounce_widths = calloc(pounce_count, sizeof(int));
        if (pounce_count > 0 && !(pounce_rows && pounce_grid && pounce_widths)) abort();
        for (int pounce_row = 0; pounce_row < pounce_count; pounce_row++) {
            char pounce_text[129];
            if (scanf("%128s", pounce_text) != 1) abort();
            pounce_rows[pounce_row] = strdup(pounce_text);
            pounce_widths[pounce_row] = (int)strlen(pounce_text);
            pounce_grid[pounce_row] = calloc(pounce_widths[pounce_row], sizeof(int));
            if (!pounce_rows[pounce_row] || !pounce_grid[pounce_row]) abort();
            for (int pounce_col = 0; pounce_col < pounce_widths[pounce_row]; pounce_col++)
                pounce_grid[pounce_row][pounce_col] = pounce_text[pounce_col] - '0';
        }
        // The arrays are the solution's to change or free, so they are left to the end of the process.
#if defined(CALL_canMouseWin) && defined(POUNCE_WIDTHS)
        bool pounce_answer = canMouseWin(pounce_rows, pounce_count, pounce_widths, pounce_first, pounce_second);
#elif defined(CALL_canMouseWin)
        bool pounce_answer = canMouseWin(pounce_rows, pounce_count, pounce_first, pounce_second);
#elif defined(CALL_canIWin)
        bool pounce_answer = canIWin(pounce_first, pounce_second);
#else
        bool pounce_answer = canReachCheese(pounce_grid, pounce_count, pounce_widths);
#endif
        printf("\n%s%d\n", pounce_argv[pounce_argc - 1], pounce_answer);
    }
    return 0;
}
