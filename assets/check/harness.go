// Runs solution.go on the puzzles that come on standard input. src/checker/language.rs has the protocol.
// Pounce adds the variable pounceSolution to the solution, and sets it to the function.
package main

// Each has a name that no solution would give to anything of its own.
import (
	pounceBufio "bufio"
	pounceFmt "fmt"
	pounceOs "os"
	pounceDebug "runtime/debug"
	pounceStrconv "strconv"
	pounceStrings "strings"
)

func pounceAnswer(words []string) bool {
	first, _ := pounceStrconv.Atoi(words[0])
	second, _ := pounceStrconv.Atoi(words[1])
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
	pounceFmt.Printf("\n%ssignature\n", pounceOs.Args[len(pounceOs.Args)-1])
	return false
}

func pounceReportPanic() {
	problem := recover()
	if problem == nil {
		return
	}
	pounceFmt.Fprintln(pounceOs.Stderr, "panic:", problem)
	shown := 0
	for _, line := range pounceStrings.Split(string(pounceDebug.Stack()), "\n") {
		if _, place, found := pounceStrings.Cut(line, "/solution.go:"); found && shown < 6 {
			pounceFmt.Fprintln(pounceOs.Stderr, "    at solution.go:"+pounceStrings.Fields(place)[0])
			shown++
		}
	}
	pounceOs.Exit(1)
}

func main() {
	defer pounceReportPanic()
	pounceDebug.SetMaxStack(256 << 20)
	pounceDebug.SetTraceback("none")
	marker := pounceOs.Args[len(pounceOs.Args)-1]
	pounceFmt.Printf("\n%sready\n", marker)
	for requests := pounceBufio.NewScanner(pounceOs.Stdin); requests.Scan(); {
		pounceFmt.Printf("\n%s%t\n", marker, pounceAnswer(pounceStrings.Fields(requests.Text())))
	}
}
