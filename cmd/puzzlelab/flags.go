package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/puzzles"
)

// sessionFlags adds the flags that every command with a session shares, and
// returns the options that they fill in.
func sessionFlags(cmd *cobra.Command) *session.Options {
	o := &session.Options{
		MemoryLimit: session.DefaultMemoryLimit,
		OutputLimit: session.DefaultOutputLimit,
		Commands:    []session.Command{replayInSession()},
	}
	// Below 32 MiB the interpreter's own memory would stop every cell.
	cmd.Flags().Var(&sizeFlag{&o.MemoryLimit, 32 << 20}, "memory", "stop a cell that needs more memory than `SIZE`")
	cmd.Flags().Var(&sizeFlag{&o.OutputLimit, 1 << 10}, "max-output", "stop a cell that prints more than `SIZE`")
	return o
}

// A sizeFlag is a number of bytes, written as 512MiB, 512M or 1.5G.
type sizeFlag struct {
	bytes *int64
	least int64
}

func (f *sizeFlag) Type() string   { return "size" }
func (f *sizeFlag) String() string { return strings.ReplaceAll(wire.FormatSize(*f.bytes), " ", "") }

func (f *sizeFlag) Set(text string) error {
	// K, KB and KiB all mean 1024, and so on. String may write "bytes".
	n, err := units.RAMInBytes(strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(text), " ")), "bytes"))
	if err != nil || n < 0 || n > units.PiB {
		return errors.New("want a size such as 512MiB or 4GiB")
	}
	if n < f.least {
		return fmt.Errorf("the least is %s", wire.FormatSize(f.least))
	}
	*f.bytes = n
	return nil
}

// A memoryFlag is a sizeFlag as contests write it: in KB or MB, and in MB if it
// has no unit.
type memoryFlag int64

func (*memoryFlag) Type() string { return "SIZE" }

func (m *memoryFlag) String() string {
	if *m%(1<<20) == 0 {
		return fmt.Sprint(int64(*m)>>20, "MB")
	}
	return fmt.Sprint(int64(*m)>>10, "KB")
}

func (m *memoryFlag) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "MB"
	}
	size := sizeFlag{(*int64)(m), 1 << 10}
	if err := size.Set(text); err != nil {
		return errors.New("want a size above zero, such as 6144KB or 64MB")
	}
	return nil
}

// replayInSession returns :replay, which is the replay command with its output
// sent to the session's client.
func replayInSession() session.Command {
	run := func(ctx context.Context, args string, c session.Client) error {
		stdout, stderr := c.Writers()
		root := newRoot()
		root.SetArgs(append([]string{"replay"}, strings.Fields(args)...))
		root.SetOut(stdout)
		root.SetErr(stderr)
		err := root.ExecuteContext(ctx)
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		if _, ok := errors.AsType[exitStatus](err); ok {
			return errors.New("the replay failed")
		}
		return err
	}
	return session.Command{
		Name: "replay", Args: "[PUZZLE...]", Help: "run the replay scripts over all the cases",
		Complete: puzzles.Names, Run: run,
	}
}
