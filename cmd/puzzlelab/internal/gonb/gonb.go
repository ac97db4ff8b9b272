// Package gonb turns the cells of notebooks written for gonb, another Go kernel
// for Jupyter, into ordinary cells. Lines keep their numbers:
//
//	var n = flag.Int("n", 1, "")       os.Args = append(os.Args[:1:1], "-n=3")
//	%% -n=3                            var n = flag.Int("n", 1, "")
//	fmt.Println(*n)                    func() { flag.Parse()
//	                                   fmt.Println(*n)
//	                                   }()
//
// That is done for any cell with a line that starts with %. In a notebook whose
// kernel is gonb, each cell is also a new run of the program so far: see program.go.
package gonb

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/engine/source"
)

// A Cell is Go, a :command or a !command, with the place of its first line.
type Cell struct {
	Source, Name string
	Line         int
}

// A Runner is what cells are given to.
type Runner struct {
	// Run runs or checks an ordinary cell, and reports whether to go on.
	Run func(Cell) bool
	// Undo is Run for a cell that must run even after a failure or an interrupt.
	Undo func(Cell)
	// Note tells the user something.
	Note func(string)
}

// A Translator translates the cells of one session, in order.
type Translator struct {
	// Args is what follows the program's name in os.Args, unless a cell sets it.
	Args []string

	usesFlags bool // some cell has mentioned package flag
	program   program
	mentions  mentions
}

// Reset forgets the cells so far.
func (t *Translator) Reset() { *t = Translator{Args: t.Args} }

// Translate gives r the cells that one cell stands for. Most stand for
// themselves. forGonb says that the notebook's kernel is gonb. If the cell asks
// for what we do not do, nothing is run, and the error says what to write.
func (t *Translator) Translate(cell Cell, forGonb bool, r Runner) error {
	t.usesFlags = t.usesFlags || strings.Contains(cell.Source, "flag.")
	if !forGonb && !hasDirective(cell.Source) {
		r.Run(cell)
		return nil
	}
	p, err := parse(cell, forGonb)
	if err != nil {
		return err
	}
	for _, note := range p.notes {
		r.Note(note)
	}
	t.program = t.program.without(p.removed)
	if !runAll(r, p.shell...) {
		return nil
	}
	hasCode := source.Scan(p.top.Source).HasCode() || p.main != nil
	if len(p.args) > 0 {
		if !r.Run(cell.at(p.argsLine, setArgs(p.args))) {
			return nil
		}
		if hasCode { // alone in a cell, %args is meant for the later ones
			defer r.Undo(cell.at(p.argsLine, setArgs(t.Args)))
		}
	}
	if t.runCode(p, forGonb && hasCode, r) && p.test != nil {
		r.Run(cell.at(p.test.line, testCommand(p.test.args, p.top.Source)))
	}
	return nil
}

// runCode runs a cell's declarations and its main function, and reports whether to go on.
func (t *Translator) runCode(p *parsed, asProgram bool, r Runner) bool {
	main := p.main
	if main != nil {
		// A literal leaves alone any main that the user has declared.
		opening := "func() {"
		if t.usesFlags && (len(p.args) > 0 || asProgram || strings.Contains(p.top.Source+main.Source, "flag.")) {
			opening += " flag.Parse()"
		}
		main.Source = opening + main.Source + "\n}()"
	}
	if t.mentions == nil {
		t.mentions = mentions{}
	}
	if declared, ok := declarationsOf(p.top, t.mentions); asProgram && ok {
		if !t.program.start(p.top, declared, t.codeAfterStart(p), t.mentions, r) {
			return false
		}
		if main == nil && p.test == nil {
			main = declared.main
		}
	} else if !r.Run(p.top) {
		return false
	}
	return main == nil || r.Run(*main)
}

// codeAfterStart returns a cell's main, and for a %test the names of all that is declared.
func (t *Translator) codeAfterStart(p *parsed) (code string) {
	if p.main != nil {
		code = p.main.Source
	}
	if p.test != nil {
		code += "\n" + strings.Join(slices.Collect(maps.Keys(t.mentions)), " ")
	}
	return code
}

func runAll(r Runner, cells ...Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return !r.Run(c) })
}

// at returns a cell of other source that stands on a line of the same file.
func (c Cell) at(line int, source string) Cell { return Cell{source, c.Name, line} }

func setArgs(args []string) string {
	list := "os.Args[:1:1]"
	for _, arg := range args {
		list += ", " + strconv.Quote(arg)
	}
	return fmt.Sprintf("os.Args = append(%s)", list)
}

// testCommand returns the :test for a %test line. With no arguments, that runs
// the tests and benchmarks of its own cell, or every test if it has none.
func testCommand(args []string, code string) string {
	words := []string{":test"}
	for _, arg := range args {
		words = append(words, strings.Replace(arg, "-test.", "-", 1))
	}
	if len(args) > 0 {
		return strings.Join(words, " ")
	}
	named := func(prefixes ...string) string {
		names := slices.DeleteFunc(source.Declared(code), func(name string) bool {
			return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		})
		return strings.Join(names, "|")
	}
	tests, benchmarks := named("Test", "Example", "Fuzz"), named("Benchmark")
	words = append(words, "-v")
	if tests != "" || benchmarks != "" {
		words = append(words, "-run=^("+tests+")$")
	}
	if benchmarks != "" {
		words = append(words, "-bench=^("+benchmarks+")$")
	}
	return strings.Join(words, " ")
}
