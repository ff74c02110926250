// A breadth-first search over a cell and the piece that stands on it.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

type state struct{ row, column, piece int }

// The knight's moves, and the mini-bishop's.
var moves = [2][][2]int{
	{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}},
	{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}},
}

func fewestMoves(board []string, start state) int {
	var seen [500][500][2]bool
	seen[start.row][start.column][start.piece] = true
	for count, layer := 0, []state{start}; len(layer) > 0; count++ {
		var next []state
		for _, from := range layer {
			if board[from.row][from.column] == 'G' {
				return count
			}
			for _, move := range moves[from.piece] {
				to := state{from.row + move[0], from.column + move[1], from.piece}
				if to.row < 0 || to.row >= len(board) || to.column < 0 || to.column >= len(board[0]) {
					continue
				}
				if board[to.row][to.column] == 'R' {
					to.piece = 1 - to.piece
				}
				if !seen[to.row][to.column][to.piece] {
					seen[to.row][to.column][to.piece] = true
					next = append(next, to)
				}
			}
		}
		layer = next
	}
	return -1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var height, width int
	fmt.Fscan(in, &height, &width)
	board := make([]string, height)
	var start state
	for row := range board {
		fmt.Fscan(in, &board[row])
		if column := strings.IndexByte(board[row], 'S'); column >= 0 {
			start = state{row, column, 0}
		}
	}
	fmt.Println(fewestMoves(board, start))
}
