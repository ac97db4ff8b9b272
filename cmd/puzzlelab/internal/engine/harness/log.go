package harness

// A message goes to the test's Output, which indents and orders it as Log would,
// with the script's own file and line in front.

import (
	"fmt"
	"io"
	"path"
	"strings"
	"testing"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt"
)

// sharedMethods returns the overrides of those methods of TB that need the script's lines.
func sharedMethods[TB testing.TB](h *Harness) map[string]any {
	methods := map[string]any{
		"Helper": func(tb TB) {
			t, caller := h.testOf(tb), functionAt(rt.Caller())
			t.update(func() { t.helpers[caller] = true })
		},
		"Output":  func(tb TB) io.Writer { return output{tb.Output(), h.testOf(tb)} },
		"Cleanup": func(tb TB, f func()) { h.cleanup(tb, f) },
	}
	for name, then := range map[string]func(TB){"Log": func(TB) {}, "Error": TB.Fail, "Fatal": TB.FailNow, "Skip": TB.SkipNow} {
		methods[name] = func(tb TB, args ...any) {
			h.log(tb, fmt.Sprintln(args...))
			then(tb)
		}
		methods[name+"f"] = func(tb TB, format string, args ...any) {
			h.log(tb, fmt.Sprintf(format, args...))
			then(tb)
		}
	}
	return methods
}

func (h *Harness) log(tb testing.TB, message string) {
	out, ok := outputOf(tb)
	if !ok {
		tb.Log(strings.TrimSuffix(message, "\n")) // which panics, and says why
		return
	}
	t := h.testOf(tb)
	site := t.reportedSite()
	file := site.Path()
	if r := h.run.Load(); r == nil || !r.fullPaths {
		file = path.Base(file)
	}
	message = strings.ReplaceAll(strings.TrimSuffix(message, "\n"), "\n", "\n    ")
	text := fmt.Sprintf("%s:%d: %s\n", file, site.Line, message)
	t.update(func() {
		if t.openLine {
			text, t.openLine = "\n"+text, false
		}
	})
	_, _ = io.WriteString(out, text) // a test's output cannot fail
}

// outputOf reports false for a test that can no longer log.
func outputOf(tb testing.TB) (out io.Writer, ok bool) {
	defer func() { ok = recover() == nil }()
	return tb.Output(), true
}

// An output notes whether a message that follows must first end a line.
type output struct {
	io.Writer
	test *test
}

func (o output) Write(b []byte) (int, error) {
	if len(b) > 0 {
		o.test.update(func() { o.test.openLine = b[len(b)-1] != '\n' })
	}
	return o.Writer.Write(b)
}

// A function is a site without its line.
type function struct{ name, file string }

func functionAt(site rt.Site) function { return function{site.Func, site.File} }

// reportedSite returns the innermost call that is not in a helper. If the
// goroutine has none, the search goes on where its cleanup was registered, and
// then where its subtest was started.
func (t *test) reportedSite() rt.Site {
	site := rt.Caller()
	t.mu.Lock()
	isHelper := t.helpers[functionAt(site)]
	t.mu.Unlock()
	if !isHelper {
		return site
	}
	calls := rt.Callers()
	t.update(func() {
		if t.goroutine == rt.Join() {
			calls = append(calls, t.cleanupAt...)
		}
	})
	for ; t != nil; t, calls = t.parent, t.startedAt {
		found := false
		t.update(func() {
			for i := 0; i < len(calls) && !found; i++ {
				site, found = calls[i], !t.helpers[functionAt(calls[i])]
			}
		})
		if found {
			break
		}
	}
	return site
}
