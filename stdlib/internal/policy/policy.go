// Package policy says which packages scripts may import and which of their
// names they may not use. It stands apart from the generated tables so that
// the generator builds even when they do not.
package policy

import (
	"slices"
	"strings"
	"sync"
)

const (
	// Module is the prefix of the import paths of our own packages.
	Module = "puzzlelab/"

	// GoVersion is the release whose language and library names scripts get,
	// whichever release has built puzzlelab. The tables are generated with it.
	GoVersion = "go1.26"

	// Native is the compiled helper of the generic packages. It is in the
	// tables for their sake; scripts may not import it.
	Native = Module + "stdlib/generic/native"
)

// Standard returns the importable packages of the standard library.
func Standard() []string {
	return strings.Fields(`
		bufio bytes cmp compress/flate compress/gzip compress/zlib container/heap container/list container/ring context
		crypto/hmac crypto/md5 crypto/rand crypto/sha1 crypto/sha256 crypto/sha512
		embed encoding encoding/base32 encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json encoding/xml
		errors flag fmt go/ast go/parser go/token hash hash/adler32 hash/crc32 hash/crc64 hash/fnv hash/maphash html
		image image/color image/color/palette image/draw image/gif image/png index/suffixarray
		io io/fs io/ioutil iter log log/slog maps math math/big math/bits math/cmplx math/rand math/rand/v2 net/url
		os os/exec path path/filepath reflect regexp runtime runtime/debug slices sort strconv strings sync sync/atomic
		testing testing/fstest testing/iotest testing/quick
		text/scanner text/tabwriter text/template time unicode unicode/utf16 unicode/utf8 unique unsafe`)
}

// Ours returns the importable packages of puzzlelab. Scripts come to depend on
// whatever is listed here, so a package can be added but never taken away.
func Ours() []string {
	return []string{
		Module + "puzzles",
		Module + "puzzles/atomicfile",
		Module + "puzzles/connect4",
		Module + "puzzles/joc10",
		Module + "puzzles/rama",
		Module + "puzzles/scene",
		Module + "puzzles/scene/render",
		Module + "puzzles/stress",
		Module + "puzzles/task",
		Module + "puzzles/textfile",
		Module + "stdlib/lab",
	}
}

// A Refusal is a group of names that type-check but that we do not run.
type Refusal struct {
	Path     string // import path
	Names    []string
	WayRound string // what to write instead, as the end of a sentence
}

// Refusals returns every refused name, grouped by the way round.
func Refusals() []Refusal {
	names := strings.Fields
	return []Refusal{
		{"log", names("Llongfile Lshortfile"),
			"name the place in the message"},
		{"reflect", names("SliceHeader StringHeader"),
			"use unsafe.Slice, unsafe.String, unsafe.SliceData or unsafe.StringData"},
		{"runtime", names("AddCleanup Cleanup SetFinalizer"),
			"clean up with defer"},
		{"runtime", names(`BlockProfile BlockProfileRecord Breakpoint CPUProfile GoroutineProfile
			MemProfile MemProfileRate MemProfileRecord MutexProfile ReadTrace SetBlockProfileRate
			SetCPUProfileRate SetMutexProfileFraction StackRecord StartTrace StopTrace ThreadCreateProfile`),
			"measure with time.Since or :time, or profile the compiled program"},
		{"runtime", names("GOROOT NumCgoCall Pinner SetCgoTraceback"),
			"use go run for a program that needs the toolchain or cgo"},
		{"runtime/debug", names("CrashOptions ReadBuildInfo SetCrashOutput WriteHeapDump"),
			"it would describe the interpreter, so use go run"},
		{"testing", names("AllocsPerRun"),
			"it would count the interpreter's allocations, so use go test"},
		{"testing", names("Cover CoverBlock InternalFuzzTarget MainStart RegisterCover RunBenchmarks RunExamples RunTests"),
			"run the tests with puzzlelab test or :test"},
	}
}

// MemberRefusals returns the refused fields and methods, written Type.Name.
func MemberRefusals() []Refusal {
	return []Refusal{
		{"log/slog", strings.Fields("HandlerOptions.AddSource Record.PC Record.Source"),
			"it would name a line of the interpreter, so add the place from runtime.Caller"},
	}
}

var refusals = sync.OnceValue(Refusals)

// Refused reports whether the name of a package is refused, and the way round.
func Refused(path, name string) (wayRound string, refused bool) {
	for _, r := range refusals() {
		if r.Path == path && slices.Contains(r.Names, name) {
			return r.WayRound, true
		}
	}
	return "", false
}

// FileName returns the stem of the generated files of a package.
func FileName(path string) string { return strings.ReplaceAll(path, "/", "-") }
