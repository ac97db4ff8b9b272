package tracing

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"text/tabwriter"
)

// OutputOverrides returns versions of the library's usual ways to print that also
// give the recorder what goes to the standard output. A session needs none, since
// it sees all output anyway.
func (r *Recorder) OutputOverrides() map[string]any {
	stdout := os.Stdout
	both := io.MultiWriter(stdout, r)
	copied := func(to io.Writer) io.Writer {
		if f, ok := to.(*os.File); ok && f == stdout {
			return both
		}
		return to
	}
	overrides := map[string]any{
		"fmt.Print":              func(a ...any) (int, error) { return fmt.Fprint(copied(os.Stdout), a...) },
		"fmt.Printf":             func(f string, a ...any) (int, error) { return fmt.Fprintf(copied(os.Stdout), f, a...) },
		"fmt.Println":            func(a ...any) (int, error) { return fmt.Fprintln(copied(os.Stdout), a...) },
		"(*os.File).Write":       func(f *os.File, b []byte) (int, error) { return copied(f).Write(b) },
		"(*os.File).WriteString": func(f *os.File, s string) (int, error) { return io.WriteString(copied(f), s) },
	}
	// Each of these takes its writer first.
	for name, original := range map[string]any{
		"fmt.Fprint": fmt.Fprint, "fmt.Fprintf": fmt.Fprintf, "fmt.Fprintln": fmt.Fprintln, "io.WriteString": io.WriteString,
		"bufio.NewWriter": bufio.NewWriter, "bufio.NewWriterSize": bufio.NewWriterSize, "text/tabwriter.NewWriter": tabwriter.NewWriter,
		"encoding/csv.NewWriter": csv.NewWriter, "encoding/json.NewEncoder": json.NewEncoder,
	} {
		fn := reflect.ValueOf(original)
		overrides[name] = reflect.MakeFunc(fn.Type(), func(args []reflect.Value) []reflect.Value {
			if to, ok := reflect.TypeAssert[io.Writer](args[0]); ok {
				args[0] = reflect.ValueOf(copied(to))
			}
			if fn.Type().IsVariadic() {
				return fn.CallSlice(args)
			}
			return fn.Call(args)
		}).Interface()
	}
	return overrides
}
