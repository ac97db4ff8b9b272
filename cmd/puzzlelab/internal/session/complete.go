package session

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/examples"
	"puzzlelab/stdlib/display"
)

// Incomplete reports whether src needs another line, and that line's indent.
func Incomplete(src string) (indent string, more bool) {
	src = withoutPrompts(src)
	if _, c, rest := cutCommand(Cell{Source: src}); c != nil && takesCode(c.name) {
		src = c.args
	} else if c != nil {
		return Incomplete(rest.Source)
	}
	lines := source.Scan(src)
	return strings.Repeat("\t", lines.Indent("")), lines.More()
}

// Complete returns the ways to go on with src at a byte offset.
func (s *Session) Complete(src string, offset int) Completion {
	offset = min(max(offset, 0), len(src))
	before := src[:offset]
	text, isCommand := strings.CutPrefix(strings.TrimLeft(before, " \t\n"), ":")
	if !isCommand {
		return s.completeCode(src, 0, offset)
	}
	end := strings.IndexAny(text, " \t\n")
	if end < 0 {
		c := withPrefix(s.commandNames(), text, offset)
		for i, name := range c.Matches {
			c.Matches[i] = ":" + name
			// An argument must follow, so the next Tab can go on to it.
			if command, _ := s.command(name); offset == len(src) && command.Args != "" && command.Args[0] != '[' {
				c.Matches[i] += " "
			}
		}
		c.Start--
		return c
	}
	command, _ := s.command(text[:end]) // an unknown one has no arguments
	args := strings.TrimLeft(text[end:], " \t\n")
	switch kind := strings.Trim(command.Args, "[]"); {
	case command.Complete != nil:
		return withPrefix(command.Complete(), args[strings.LastIndexByte(args, ' ')+1:], offset)
	case kind == "FILE":
		path, _ := cutForce(args)
		return s.completePath(strings.TrimPrefix(path, `"`), offset)
	case kind == "CODE" || kind == "EXPR" || kind == "NAME" || command.Name == "break":
		return s.completeCode(src, offset-len(args), offset)
	}
	return Completion{Start: offset, End: offset}
}

// completeCode completes the Go that starts at src[from].
func (s *Session) completeCode(src string, from, offset int) Completion {
	if start, ok := source.OpenString(src[from:offset]); ok {
		path := src[from+start : offset]
		c := s.completePath(path, offset)
		if strings.HasSuffix(src[:from+start-1], ".Load(") && examples.UsedIn(s.Dir()) {
			c.Matches = append(c.Matches, builtInExamples(path)...)
		}
		return c
	}
	done := s.askIfIdle(&wire.Job{Op: wire.Complete, Source: src[from:], Offset: offset - from})
	if len(done.Matches) == 0 {
		return Completion{Start: offset, End: offset}
	}
	return Completion{Start: from + done.Start, End: offset, Matches: done.Matches}
}

// completePath completes the last element of a path that ends at offset.
func (s *Session) completePath(path string, offset int) Completion {
	cut := strings.LastIndexByte(path, '/') + 1
	dir, word := s.resolve(path[:cut]), path[cut:]
	entries, _ := os.ReadDir(dir) // a folder that cannot be read offers nothing
	var names []string
	for _, e := range entries {
		name := e.Name()
		hidden := word == "" && strings.HasPrefix(name, ".")
		// Quotes and control characters would not stay text in a literal.
		if hidden || !strings.HasPrefix(name, word) || strings.ContainsAny(name, "\"`\\\n\t") || display.Inert(name) != name {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	return withPrefix(names, word, offset)
}

// builtInExamples completes the last element of a path that a puzzle's Load
// finds in a folder with no examples.
func builtInExamples(path string) (names []string) {
	inputs, _ := fs.Glob(examples.FS(), "*/*.in") // the pattern is well formed
	for _, input := range inputs {
		input = "examples/" + input
		if strings.HasPrefix(input, path) {
			names = append(names, strings.SplitAfter(input, "/")[strings.Count(path, "/")])
		}
	}
	return slices.Compact(names)
}

// withPrefix offers the candidates that start with the word ending at offset.
func withPrefix(candidates []string, word string, offset int) Completion {
	matches := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return !strings.HasPrefix(c, word) })
	return Completion{Start: offset - len(word), End: offset, Matches: matches}
}

// Inspect describes the name at a byte offset of src.
func (s *Session) Inspect(src string, offset int) (text string, ok bool) {
	done := s.askIfIdle(&wire.Job{Op: wire.Inspect, Source: src, Offset: min(max(offset, 0), len(src))})
	return done.Text, done.Text != ""
}

// askIfIdle asks a question on behalf of a key press. It gets no answer while a cell
// runs or the worker is dead, since waiting for either may take long.
func (s *Session) askIfIdle(job *wire.Job) *wire.Done {
	if !s.turn.TryLock() {
		return &wire.Done{}
	}
	defer s.turn.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	between := Client{Emit: s.options.Background}
	done, _ := s.current().do(ctx, job, nil, func(r wire.Report) { s.forward(r, between) })
	if done == nil {
		return &wire.Done{}
	}
	return done
}
