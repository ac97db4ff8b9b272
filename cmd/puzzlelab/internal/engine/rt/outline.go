package rt

import "go/token"

// An Outline says where the text of a function is, for a [Watcher].
type Outline struct {
	Site     // of its first line
	Last int // line

	Runs  map[int]bool            // the lines on which a statement begins, in its literals too
	Loops map[token.Pos]token.Pos // for the Statement of a loop's further rounds, that of the loop

	IsLiteral  bool
	IsLoopBody bool // of a loop over an iterator
}

// DirectCaller returns the frame that called f, looking through wrappers, or nil if
// compiled code did.
func (f *Frame) DirectCaller() *Frame {
	caller := f.Caller
	for caller != nil && caller.Code.Wrapper && !caller.inLibrary {
		caller = caller.Caller
	}
	if caller == nil || caller.inLibrary {
		return nil
	}
	return caller
}
