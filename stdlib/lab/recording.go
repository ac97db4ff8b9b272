package lab

import "puzzlelab/puzzles/scene"

// A Recording is a run of your own code. After :trace, the variable it holds one.
// It is shown as its call tree. Play steps through it, and Save writes it as a
// page with every step:
//
//	:trace fib(5)
//	run := it
//	lab.Play(run)
//	lab.Save("fib.html", run)
//	run.Step(12)
type Recording interface {
	scene.Drawer
	scene.Tracer

	// Len returns the number of steps.
	Len() int

	// Step returns the picture of a step, counted from 1: the line that has just
	// run, the calls in progress with their variables, and what those lead to.
	Step(n int) scene.Picture

	// Rows returns a line for each statement that ran, with what it changed.
	Rows() string
}
