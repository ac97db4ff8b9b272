// Package lab holds what a script needs around the puzzles: showing, playing
// and saving pictures, tables and plots of its own figures, testing its functions,
// and the built-in cases. It works the same at the prompt, in a notebook and under go run.
package lab

// Must returns v, and panics if err is not nil. It shortens a script that has
// nothing better to do about an error:
//
//	b := lab.Must(connect4.Load("board.in"))
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
