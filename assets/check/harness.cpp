// Runs solution.cpp on the puzzles that come on standard input. src/checker/language.rs has the protocol.

#include <bits/stdc++.h>
using namespace std;

#define main solution_main
#include "solution.cpp"
#undef main

int main(int pounce_argc, char **pounce_argv) {
    int pounce_first, pounce_second, pounce_count;
    std::printf("\n%sready\n", pounce_argv[pounce_argc - 1]);
    while (std::fflush(stdout) == 0 && std::scanf("%d %d %d", &pounce_first, &pounce_second, &pounce_count) == 3) {
        std::vector<std::string> pounce_rows;
        // Spare capacity would hide a read past the end from the sanitizer.
        pounce_rows.reserve(pounce_count);
        for (char pounce_row[129]; pounce_count-- > 0 && std::scanf("%128s", pounce_row) == 1;)
            pounce_rows.emplace_back(pounce_row);
        // Solutions keep large tables as members, which would not fit on the stack.
        auto pounce_solution = std::make_unique<Solution>();
#if defined(CALL_canMouseWin)
        bool pounce_answer = pounce_solution->canMouseWin(pounce_rows, pounce_first, pounce_second);
#elif defined(CALL_canIWin)
        bool pounce_answer = pounce_solution->canIWin(pounce_first, pounce_second);
#else
        std::vector<std::vector<int>> pounce_grid;
        pounce_grid.reserve(pounce_rows.size());
        for (const auto &pounce_row : pounce_rows) {
            pounce_grid.emplace_back(pounce_row.begin(), pounce_row.end());
            for (auto &pounce_cell : pounce_grid.back()) pounce_cell -= '0';
        }
        bool pounce_answer = pounce_solution->canReachCheese(pounce_grid);
#endif
        std::printf("\n%s%d\n", pounce_argv[pounce_argc - 1], pounce_answer);
    }
    return 0;
}
