package session

import (
	"context"
	"fmt"

	"puzzlelab/cmd/puzzlelab/internal/session/wire"
)

// cmdTest runs the tests as a cell, since they may change variables: a replay
// repeats them under the rules for any cell.
func (s *Session) cmdTest(ctx context.Context, args string, c Client) error {
	cell := Cell{Source: wire.TestCell(args), Name: numbered(s.Next() - 1), Line: 1}
	result := s.runCode(ctx, cell, c)
	if result.Err == nil {
		// The time is left out of the cell's own output, which a replay compares.
		c.print(fmt.Sprintf("ok  \tmain\t%.3fs", result.Elapsed.Seconds()))
	}
	return result.asError()
}
