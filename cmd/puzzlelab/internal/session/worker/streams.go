package worker

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"text/tabwriter"

	"puzzlelab/cmd/puzzlelab/internal/engine/quickscan"
	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// writer returns the direct way to a standard stream, and any other as it is.
func (w *worker) writer(to io.Writer) io.Writer {
	if f, ok := to.(*os.File); ok && f != nil {
		switch f.Name() {
		case stdoutName:
			return &w.out.stdout
		case stderrName:
			return &w.out.stderr
		}
	}
	return to
}

// reader returns the direct way to standard input, and any other as it is.
func (w *worker) reader(from io.Reader) io.Reader {
	if f, ok := from.(*os.File); ok && f != nil && f.Name() == stdinName {
		return w.in
	}
	return from
}

// standardFile returns the stream that a path names, or nil.
func standardFile(path string) *os.File {
	return map[string]*os.File{stdinName: os.Stdin, stdoutName: os.Stdout, stderrName: os.Stderr}[path]
}

// streamOverrides send the usual ways of reading and printing past the pipes.
// That keeps stdout and stderr in order, and makes a read safe to interrupt.
func (w *worker) streamOverrides() map[string]any {
	in, out := w.reader, w.writer
	return map[string]any{
		"fmt.Print":    func(a ...any) (int, error) { return fmt.Fprint(out(os.Stdout), a...) },
		"fmt.Printf":   func(f string, a ...any) (int, error) { return fmt.Fprintf(out(os.Stdout), f, a...) },
		"fmt.Println":  func(a ...any) (int, error) { return fmt.Fprintln(out(os.Stdout), a...) },
		"fmt.Fprint":   func(to io.Writer, a ...any) (int, error) { return fmt.Fprint(out(to), a...) },
		"fmt.Fprintf":  func(to io.Writer, f string, a ...any) (int, error) { return fmt.Fprintf(out(to), f, a...) },
		"fmt.Fprintln": func(to io.Writer, a ...any) (int, error) { return fmt.Fprintln(out(to), a...) },
		"fmt.Scan":     func(a ...any) (int, error) { return fmt.Fscan(in(os.Stdin), a...) },
		"fmt.Scanf":    func(f string, a ...any) (int, error) { return fmt.Fscanf(in(os.Stdin), f, a...) },
		"fmt.Scanln":   func(a ...any) (int, error) { return fmt.Fscanln(in(os.Stdin), a...) },
		"fmt.Fscan":    func(r io.Reader, a ...any) (int, error) { return quickscan.Fscan(in(r), a...) },
		"fmt.Fscanf":   func(r io.Reader, f string, a ...any) (int, error) { return fmt.Fscanf(in(r), f, a...) },
		"fmt.Fscanln":  func(r io.Reader, a ...any) (int, error) { return fmt.Fscanln(in(r), a...) },

		"bufio.NewReader":     func(r io.Reader) *bufio.Reader { return bufio.NewReader(in(r)) },
		"bufio.NewReaderSize": func(r io.Reader, n int) *bufio.Reader { return bufio.NewReaderSize(in(r), n) },
		"bufio.NewScanner":    func(r io.Reader) *bufio.Scanner { return bufio.NewScanner(in(r)) },
		"bufio.NewWriter":     func(to io.Writer) *bufio.Writer { return bufio.NewWriter(out(to)) },
		"bufio.NewWriterSize": func(to io.Writer, n int) *bufio.Writer { return bufio.NewWriterSize(out(to), n) },

		"io.Copy": func(ctx context.Context, to io.Writer, r io.Reader) (int64, error) {
			return io.Copy(out(to), stoppable(ctx, in(r)))
		},
		"io.ReadAll":     func(ctx context.Context, r io.Reader) ([]byte, error) { return io.ReadAll(stoppable(ctx, in(r))) },
		"io.WriteString": func(to io.Writer, s string) (int, error) { return io.WriteString(out(to), s) },

		"encoding/csv.NewReader":   func(r io.Reader) *csv.Reader { return csv.NewReader(in(r)) },
		"encoding/json.NewDecoder": func(r io.Reader) *json.Decoder { return json.NewDecoder(in(r)) },
		"log.New": func(to io.Writer, prefix string, flags int) *log.Logger {
			return log.New(out(to), prefix, rt.LogFlags(flags))
		},
		"text/tabwriter.NewWriter": func(to io.Writer, width, tab, padding int, pad byte, flags uint) *tabwriter.Writer {
			return tabwriter.NewWriter(out(to), width, tab, padding, pad, flags)
		},

		"(*os.File).Read":        func(f *os.File, b []byte) (int, error) { return in(f).Read(b) },
		"(*os.File).Write":       func(f *os.File, b []byte) (int, error) { return out(f).Write(b) },
		"(*os.File).WriteString": func(f *os.File, s string) (int, error) { return io.WriteString(out(f), s) },
		"(*os.File).Close": func(f *os.File) error {
			if f != nil && standardFile(f.Name()) != nil {
				return nil // later cells need it
			}
			return f.Close()
		},
		"os.Open": func(path string) (*os.File, error) {
			if f := standardFile(path); f != nil {
				return f, nil
			}
			w.filesRead.add(path)
			return os.Open(path)
		},
		"os.ReadFile": func(path string) ([]byte, error) {
			if path == stdinName {
				return io.ReadAll(w.in)
			}
			w.filesRead.add(path)
			return os.ReadFile(path)
		},
	}
}
