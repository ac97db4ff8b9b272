package rt

// Goroutine returns the goroutine that makes the call.
func (f *Frame) Goroutine() Goroutine { return Goroutine{f.thread} }
