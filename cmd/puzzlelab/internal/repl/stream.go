package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/puzzles/textfile"
)

// A stream is the console without a line editor: piped input, or a terminal that
// cannot move its cursor. Code and the cells' own input share it line by line.
type stream struct {
	screen      *screen
	interactive bool
	in          *bufio.Reader
	begun       bool

	// A read cannot be withdrawn, so one that nobody waits for any more keeps
	// its line for the next caller.
	pending chan line

	mu      sync.Mutex
	abandon context.CancelFunc
}

type line struct {
	text string
	err  error
}

func newStream(in io.Reader, s *screen, interactive bool) *stream {
	return &stream{in: bufio.NewReader(in), screen: s, interactive: interactive}
}

func (s *stream) next() line {
	if !s.begun {
		s.begun = true
		// Looking further than one byte could wait for a second line.
		if first, err := s.in.Peek(1); err != nil {
			return line{err: err}
		} else if first[0] >= 0xEF || first[0] == 0 {
			s.in = bufio.NewReader(textfile.NewReader(s.in))
		}
	}
	text, err := s.upToNewline()
	if first, rest, _ := strings.Cut(text, "\r"); strings.Trim(rest, "\r\n") != "" {
		// The lines of this file end in a carriage return alone.
		rest = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(rest)
		s.in = bufio.NewReader(io.MultiReader(strings.NewReader(rest), s.in))
		return line{text: first + "\n"}
	}
	if err != nil {
		text = strings.TrimSuffix(text, "\x1a")
	}
	if text != "" {
		err = nil
	}
	return line{text, err}
}

// upToNewline reads a line, or as much of it as is too long to be code. A cell
// that reads its input asks again for the rest.
func (s *stream) upToNewline() (string, error) {
	var text strings.Builder
	for text.Len() <= check.MaxSource {
		piece, err := s.in.ReadSlice('\n')
		text.Write(piece)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return text.String(), err
		}
	}
	return text.String(), nil
}

func (s *stream) readLine(ctx context.Context) (string, error) {
	if s.pending == nil {
		pending := make(chan line, 1)
		s.pending = pending
		go func() { pending <- s.next() }()
	}
	select {
	case l := <-s.pending:
		s.pending = nil
		if s.interactive && l.err == nil {
			s.screen.echoed()
		}
		return l.text, l.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (s *stream) readCell(prompt string) (string, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s.mu.Lock()
	s.abandon = cancel
	s.mu.Unlock()
	var d draft
	name := strings.TrimSpace(prompt)
	for {
		if s.interactive {
			s.screen.prompt(prompt)
			prompt = continuation(prompt)
		}
		text, err := s.readLine(ctx)
		if s.interactive && err != nil {
			s.screen.endLine()
		}
		switch {
		case errors.Is(err, context.Canceled):
			return "", errAbandoned
		case errors.Is(err, io.EOF) && len(d.lines) > 0:
			return d.text(), nil // its error says what is missing
		case err != nil:
			return "", err
		}
		text = strings.TrimRight(text, "\r\n")
		if d.size+len(text) > check.MaxSource {
			// There is no telling where the next input starts, if this one ever ends.
			return "", fmt.Errorf("%s:1: the input is past the limit of %s for one cell, so no more is read; have a cell read data from a file",
				name, wire.FormatSize(check.MaxSource))
		}
		d.add(text)
		if !d.scan.More() && (s.interactive || !d.onlyComments()) {
			return d.text(), nil
		}
	}
}

func (s *stream) interrupt() (echoed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.interactive && s.abandon != nil {
		s.abandon()
	}
	return s.interactive
}

func (s *stream) handOver() func() { return func() {} }
func (s *stream) close()           {}
