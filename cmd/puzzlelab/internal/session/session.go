// Package session runs cells of Go in a worker process and keeps their state
// through any mistake.
package session

import "context"

// Options configure a session. The zero value gives the defaults.
type Options struct {
	Args        []string    // os.Args as cells see it
	MemoryLimit int64       // in bytes; 0 means DefaultMemoryLimit
	OutputLimit int64       // in bytes, for each cell; 0 means DefaultOutputLimit
	Commands    []Command   // added to the built-in :commands
	Background  func(Event) // receives what goroutines do between cells
}

// The default limits.
const (
	DefaultMemoryLimit = 2 << 30
	DefaultOutputLimit = 8 << 20
)

// A Command is a :command.
type Command struct {
	Name     string // without the colon
	Args     string // as :help shows them: "FILE", "[NAME]"
	Help     string
	Complete func() []string // the words that Tab offers as arguments; may be nil
	Run      func(ctx context.Context, args string, c Client) error
}

// A Session is one interpreter with its history.
type Session struct{}

func ServeIfWorker()                                                     {}
func Start(o Options) *Session                                           { return &Session{} }
func (s *Session) Close()                                                {}
func (s *Session) Run(ctx context.Context, cell Cell, c Client) Result   { return Result{} }
func (s *Session) Interrupt()                                            {}
func (s *Session) Restart()                                              {}
func (s *Session) Next() int                                             { return 1 }
func (s *Session) History() []Entry                                      { return nil }
func (s *Session) Complete(src string, offset int) Completion            { return Completion{} }
func (s *Session) Inspect(src string, offset int) (text string, ok bool) { return "", false }
func Incomplete(src string) (indent string, more bool)                   { return "", false }
