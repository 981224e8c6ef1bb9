func canReachCheese(grid [][]int) bool {
	open := list.New()
	open.PushBack([2]int{0, 0})
	for at := open.Front(); at != nil; at = at.Next() {
		row, col := at.Value.([2]int)[0], at.Value.([2]int)[1]
		if row < 0 || col < 0 || row >= len(grid) || col >= len(grid[0]) || grid[row][col] == 0 {
			continue
		}
		if grid[row][col] == 9 {
			return true
		}
		grid[row][col] = 0
		for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			open.PushBack([2]int{row + step[0], col + step[1]})
		}
	}
	return false
}
