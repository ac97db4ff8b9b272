package wire

// A Watch is a way to watch a cell run, by the name of its command. Most cells have none.
type Watch string

// The ways.
const (
	Trace   Watch = "trace"
	Profile Watch = "profile"
)
