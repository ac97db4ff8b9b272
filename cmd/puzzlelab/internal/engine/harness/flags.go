package harness

import (
	"flag"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Flags are the arguments of puzzlelab test or :test, spelt as for go test.
type Flags struct {
	Operands []string // the packages; for :test, the pattern
	Own      []string // flags that only the tests can know, and what follows -args

	Verbose, Cover, FailFast, JSON bool
	Bench, List                    string
	CoverMode, CoverProfile        string
	Vet                            string
	Packages                       int // how many to test at once; 0 means one for each CPU
	Timeout                        time.Duration

	set *flag.FlagSet
}

// DefaultTimeout is that of go test.
const DefaultTimeout = 10 * time.Minute

// refusedFlags are the flags of go test that need the compiler.
var refusedFlags = strings.Fields(`asan blockprofile c coverpkg cpuprofile exec fuzz fuzzminimizetime fuzztime gcflags
	ldflags memprofile msan mutexprofile o race tags trace`)

// commandFlags are those that the tests themselves do not get.
var commandFlags = []string{"cover", "covermode", "coverprofile", "json", "p", "vet"}

func (f *Flags) define() {
	f.set = flag.NewFlagSet("test", flag.ContinueOnError)
	f.set.SetOutput(io.Discard)
	f.set.BoolVar(&f.Verbose, "v", false, "")
	f.set.BoolVar(&f.Cover, "cover", false, "")
	f.set.BoolVar(&f.FailFast, "failfast", false, "")
	f.set.BoolVar(&f.JSON, "json", false, "")
	f.set.StringVar(&f.Bench, "bench", "", "")
	f.set.StringVar(&f.List, "list", "", "")
	f.set.StringVar(&f.CoverMode, "covermode", "set", "")
	f.set.StringVar(&f.CoverProfile, "coverprofile", "", "")
	f.set.StringVar(&f.Vet, "vet", "", "")
	f.set.IntVar(&f.Packages, "p", 0, "")
	f.set.DurationVar(&f.Timeout, "timeout", DefaultTimeout, "")
	for _, name := range []string{"benchmem", "fullpath", "short"} {
		f.set.Bool(name, false, "")
	}
	for _, name := range []string{"benchtime", "cpu", "run", "shuffle", "skip"} {
		f.set.String(name, "", "")
	}
	f.set.Uint("count", 1, "")
	f.set.Uint("parallel", 0, "")
}

// ParseFlags reads arguments in which flags may stand before and after the
// operands. For -h its error is [flag.ErrHelp].
func ParseFlags(args []string) (*Flags, error) {
	f := new(Flags)
	f.define()
	for len(args) > 0 {
		arg := args[0]
		name, _, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimLeft(arg, "-"), "test."), "=")
		known, used := f.set.Lookup(name), 1
		switch {
		case !strings.HasPrefix(arg, "-") && f.Own == nil:
			f.Operands = append(f.Operands, arg)
		case !strings.HasPrefix(arg, "-"):
			f.Own = append(f.Own, arg)
		case name == "h" || name == "help":
			return nil, flag.ErrHelp
		case name == "args":
			f.Own, used = append(f.Own, args[1:]...), len(args)
		case slices.Contains(refusedFlags, name):
			return nil, fmt.Errorf("not supported: -%s; use go test", name)
		case known == nil:
			f.Own = append(f.Own, arg)
		default:
			if _, isBool := known.Value.(interface{ IsBoolFlag() bool }); !isBool && !hasValue {
				used = min(2, len(args))
			}
			spelt := append([]string{"-" + arg[strings.Index(arg, name):]}, args[1:used]...)
			if err := f.set.Parse(spelt); err != nil {
				return nil, err
			}
		}
		args = args[used:]
	}
	f.Cover = f.Cover || f.Given("covermode") || f.Given("coverprofile")
	return f, f.check()
}

// check finds the values for which package testing would end the process.
func (f *Flags) check() error {
	for name, form := range map[string]string{
		"covermode": `set|count|atomic`, "cpu": `[1-9]\d*(,[1-9]\d*)*`, "parallel": `[1-9]\d*`, "shuffle": `on|off|-?\d+`,
		"vet": `off|`, "p": `[1-9]\d*`, "benchtime": `[1-9]\d*x|([\d.]+[a-zµ]?[smh])+`,
	} {
		if value := f.set.Lookup(name).Value.String(); f.Given(name) && !regexp.MustCompile("^("+form+")$").MatchString(value) {
			return fmt.Errorf("invalid value %q for flag -%s", value, name)
		}
	}
	return nil
}

// Given reports whether a flag was among the arguments.
func (f *Flags) Given(name string) (given bool) {
	f.set.Visit(func(set *flag.Flag) { given = given || set.Name == name })
	return given
}

// ForTests returns the arguments as a test binary gets them.
func (f *Flags) ForTests() []string {
	args := []string{"-test.paniconexit0", "-test.timeout=" + f.Timeout.String()}
	f.set.Visit(func(given *flag.Flag) {
		if given.Name != "timeout" && !slices.Contains(commandFlags, given.Name) {
			args = append(args, "-test."+given.Name+"="+given.Value.String())
		}
	})
	if f.JSON {
		args = append(args, "-test.v=test2json")
	}
	return append(args, f.Own...)
}
