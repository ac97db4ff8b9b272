package scene

// A Step is one moment of a solve or a simulation.
type Step struct {
	// Number counts the steps from 1. A trace may open with a step 0 that
	// shows the position before anything has happened.
	Number int
	// Sentence says what happened, in the puzzle's own terms.
	Sentence string
	// State is the position after the step: a value of the puzzle's own type,
	// which later steps leave unchanged. If it is a Drawer, it is drawn.
	State any
}

// A Trace is the story of a solve or a simulation. Range over it:
//
//	for step := range trace {
//		fmt.Println(step.Number, step.Sentence)
//	}
//
// Steps are worked out as they are asked for and are not kept, so a trace
// costs nothing until it is read and a long one takes little memory. Each
// range starts again from the beginning.
type Trace func(yield func(Step) bool)

// A Tracer is a value, such as the result of a simulation, that can tell how
// it came about. lab.Play takes one.
type Tracer interface {
	Trace() Trace
}

// Trace returns t, which makes every Trace a Tracer.
func (t Trace) Trace() Trace { return t }
