// Package lab stands in for the generic function of puzzlelab/stdlib/lab.
package lab

// Must returns v, or panics with err if that is not nil.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
