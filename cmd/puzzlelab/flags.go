package main

import (
	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/session"
)

// sessionFlags returns the options of the session that a command starts.
func sessionFlags(*cobra.Command) *session.Options { return new(session.Options) }
