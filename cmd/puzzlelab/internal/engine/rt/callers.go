package rt

// The runtime's own view of a script's calls would show only the interpreter.
// So runtime.Caller and the like answer from the thread's trace, with a made-up
// program counter for each line.

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"puzzlelab/cmd/puzzlelab/internal/engine/rt/abi"
)

// Callers returns the script's calls in progress on this goroutine, innermost first.
func Callers() []Site { return current().callers() }

// Caller returns the first of [Callers], without the cost of the others.
func Caller() Site {
	if site := current().where(); site != nil {
		return *site
	}
	return Site{}
}

func (t *thread) callers() []Site {
	trace := t.trace()
	if t.origin != nil {
		return trace[:len(trace)-1]
	}
	return trace
}

// startDir is the folder that the relative name of a script's file starts from.
var startDir, _ = os.Getwd()

// Path returns the site's file as the compiler would record it: absolute, and
// with slashes. A cell of the prompt has no file, and keeps its name.
func (s Site) Path() string {
	if filepath.IsAbs(s.File) || filepath.Ext(s.File) == "" {
		return filepath.ToSlash(s.File)
	}
	return filepath.ToSlash(filepath.Join(startDir, s.File))
}

// stack returns the calls as the runtime would. A deferred call that runs during
// a panic still has below it the calls that panicked.
func (t *thread) stack() (calls []Site) {
	for f := t.top; f != nil; f = f.Caller {
		if d := f.deferred(); d != nil && d.panic != nil {
			calls = append(append(calls, Site{"runtime.gopanic", "/runtime/panic.go", 1}), d.panic.trace...)
		} else {
			calls = append(calls, f.where()...)
		}
	}
	return calls
}

// wholeStack adds the calls that lie below a compiled program's own on a
// goroutine: runtime.main or testing.tRunner, and runtime.goexit.
func (t *thread) wholeStack() []Site {
	calls := t.stack()
	if t.main && !t.joined {
		calls = append(calls, Site{"runtime.main", "/runtime/proc.go", 1})
	} else if t.joined {
		calls = append(calls, Site{"testing.tRunner", "/testing/testing.go", 1})
	}
	return append(calls, Site{"runtime.goexit", "/runtime/asm_" + runtime.GOARCH + ".s", 1})
}

// The made-up counters start where no code lies. Each stands in the middle of
// its range, since callers add or subtract one.
const (
	firstCounter = 1 << 62
	counterRange = 16
)

// A counters table gives each site a program counter.
type counters struct {
	mu     sync.Mutex
	sites  []Site
	bySite map[Site]uintptr
	funcs  map[uintptr]*runtime.Func // by entry
	entry  map[*runtime.Func]uintptr
	unread map[weak.Pointer[runtime.Frames]][]uintptr
}

func newCounters() *counters {
	return &counters{
		bySite: map[Site]uintptr{}, funcs: map[uintptr]*runtime.Func{}, entry: map[*runtime.Func]uintptr{},
		unread: map[weak.Pointer[runtime.Frames]][]uintptr{},
	}
}

func (c *counters) of(site Site) uintptr {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bySite[site] == 0 {
		c.bySite[site] = firstCounter + uintptr(len(c.sites))*counterRange + counterRange/2
		c.sites = append(c.sites, site)
	}
	return c.bySite[site]
}

func (c *counters) site(pc uintptr) (Site, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := (pc - firstCounter) / counterRange; pc >= firstCounter && i < uintptr(len(c.sites)) {
		return c.sites[i], true
	}
	return Site{}, false
}

// funcAt returns a *runtime.Func that only the guards below can read.
func (c *counters) funcAt(pc uintptr) *runtime.Func {
	site, ok := c.site(pc)
	if !ok {
		return runtime.FuncForPC(pc)
	}
	entry := c.of(Site{Func: site.Func, File: site.File})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.funcs[entry] == nil {
		c.funcs[entry] = abi.At[runtime.Func](abi.Addr(new([2]uintptr)))
		c.entry[c.funcs[entry]] = entry
	}
	return c.funcs[entry]
}

// entryOf returns 0 for a compiled function.
func (c *counters) entryOf(fn *runtime.Func) uintptr {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entry[fn]
}

func (c *counters) frames(pcs []uintptr) *runtime.Frames {
	frames := new(runtime.Frames)
	key := weak.Make(frames)
	runtime.AddCleanup(frames, func(key weak.Pointer[runtime.Frames]) {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.unread, key)
	}, key)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unread[key] = slices.Clone(pcs)
	return frames
}

func (c *counters) next(frames *runtime.Frames) (frame runtime.Frame, more bool) {
	key := weak.Make(frames)
	c.mu.Lock()
	pcs := c.unread[key]
	if len(pcs) > 0 {
		c.unread[key] = pcs[1:]
	}
	c.mu.Unlock()
	if len(pcs) == 0 {
		return frame, false
	}
	if site, ok := c.site(pcs[0]); ok {
		fn := c.funcAt(pcs[0])
		frame = runtime.Frame{PC: pcs[0], Func: fn, Function: site.Func, File: site.Path(), Line: site.Line, Entry: c.entryOf(fn)}
	} else {
		frame, _ = runtime.CallersFrames(pcs[:1]).Next()
	}
	return frame, len(pcs) > 1
}

// pointer is reflect.Value.Pointer. It gives each of a script's functions a counter
// of its own, by which runtime.FuncForPC finds the name.
func (c *counters) pointer(v reflect.Value) uintptr {
	address := v.Pointer()
	switch {
	case v.Kind() != reflect.Func:
		current().numberOf(abi.Pointer(v))
	case address == abi.ForwarderCode:
		if fn := abi.At[Closure](abi.FuncValue(v)).Func; fn.Declared != nil {
			return c.of(fn.Declared())
		}
	}
	return address
}

// callerGuards returns the functions that look at the calls in progress.
func callerGuards() map[string]any {
	c := newCounters()
	return map[string]any{
		"runtime.Caller": func(skip int) (pc uintptr, file string, line int, ok bool) {
			calls := current().wholeStack()
			if skip < 0 || skip >= len(calls) {
				return 0, "", 0, false
			}
			return c.of(calls[skip]), calls[skip].Path(), calls[skip].Line, true
		},
		"runtime.Callers": func(skip int, pcs []uintptr) int {
			calls := append([]Site{{"runtime.Callers", "/runtime/extern.go", 1}}, current().wholeStack()...)
			calls = calls[min(max(skip, 0), len(calls)):]
			n := min(len(calls), len(pcs))
			for i, call := range calls[:n] {
				pcs[i] = c.of(call)
			}
			return n
		},
		"runtime.CallersFrames":  c.frames,
		"(*runtime.Frames).Next": c.next,

		"(reflect.Value).Pointer": c.pointer,
		"(reflect.Value).UnsafeAddr": func(v reflect.Value) uintptr {
			address := v.UnsafeAddr()
			current().numberOf(abi.AddrOf(v))
			return address
		},

		"runtime.FuncForPC": c.funcAt,
		"(*runtime.Func).Entry": func(fn *runtime.Func) uintptr {
			if entry := c.entryOf(fn); entry != 0 {
				return entry
			}
			return fn.Entry()
		},
		"(*runtime.Func).Name": func(fn *runtime.Func) string {
			if site, ok := c.site(c.entryOf(fn)); ok {
				return site.Func
			}
			return fn.Name()
		},
		"(*runtime.Func).FileLine": func(fn *runtime.Func, pc uintptr) (file string, line int) {
			if site, ok := c.site(pc); ok {
				return site.Path(), site.Line
			}
			if c.entryOf(fn) != 0 {
				return "?", 0
			}
			return fn.FileLine(pc)
		},

		"runtime.Stack":            func(buf []byte, _ bool) int { return copy(buf, stackText()) },
		"runtime/debug.Stack":      func() []byte { return []byte(stackText()) },
		"runtime/debug.PrintStack": func() { fmt.Fprint(os.Stderr, stackText()) },
	}
}

// stackText describes the calling goroutine in the form of runtime.Stack.
func stackText() string {
	// The first line has the goroutine's number, which some programs look for.
	start := make([]byte, 64)
	heading, _, _ := strings.Cut(string(start[:runtime.Stack(start, false)]), " [")
	var b strings.Builder
	b.WriteString(heading + " [running]:\n")
	for _, site := range current().stack() {
		fmt.Fprintf(&b, "%s(...)\n\t%s:%d\n", cmp.Or(site.Func, "the cell"), site.Path(), site.Line)
	}
	if origin := current().origin; origin != nil {
		fmt.Fprintf(&b, "created by %s\n\t%s:%d\n", origin.Func, origin.Path(), origin.Line)
	}
	return b.String()
}
