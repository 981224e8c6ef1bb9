// Runs solution.go on the puzzles that come on standard input. src/checker/language.rs has the protocol.
// Pounce adds the variable pounceSolution to the solution, and sets it to the function.
package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
)

func pounceAnswer(words []string) bool {
	first, _ := strconv.Atoi(words[0])
	second, _ := strconv.Atoi(words[1])
	rows := words[3:len(words):len(words)]
	switch solve := pounceSolution.(type) {
	case func([]string, int, int) bool:
		return solve(rows, first, second)
	case func(int, int) bool:
		return solve(first, second)
	case func([][]int) bool:
		grid := make([][]int, len(rows))
		for index, row := range rows {
			grid[index] = make([]int, len(row))
			for col, cell := range row {
				grid[index][col] = int(cell - '0')
			}
		}
		return solve(grid)
	}
	panic(fmt.Sprintf("the function has the type %T, which is not the problem's", pounceSolution))
}

func pounceReportPanic() {
	problem := recover()
	if problem == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "panic:", problem)
	shown := 0
	for _, line := range strings.Split(string(debug.Stack()), "\n") {
		if _, place, found := strings.Cut(line, "/solution.go:"); found && shown < 6 {
			fmt.Fprintln(os.Stderr, "    at solution.go:"+strings.Fields(place)[0])
			shown++
		}
	}
	os.Exit(1)
}

func main() {
	defer pounceReportPanic()
	debug.SetMaxStack(256 << 20)
	debug.SetTraceback("none")
	marker := os.Args[len(os.Args)-1]
	fmt.Printf("\n%sready\n", marker)
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		fmt.Printf("\n%s%t\n", marker, pounceAnswer(strings.Fields(requests.Text())))
	}
}
