package session

import (
	"context"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// watched returns a command that runs its code as a cell under a watcher. A replay
// does so again, since later cells may use the recording.
func (s *Session) watched(watch wire.Watch) func(context.Context, string, Client) error {
	return func(ctx context.Context, code string, c Client) error {
		return s.runCode(ctx, Cell{Source: code, Name: numbered(s.Next() - 1), Line: 1, watch: watch}, c).asError()
	}
}
