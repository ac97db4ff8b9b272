package lab

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlelab/examples"
	"puzzlelab/puzzles"
	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib/display"
)

// A Case is an input of a puzzle with its expected answer.
type Case struct {
	Name   string // the input's file name without ".in"
	File   string // the input's path
	Rules  string // the preset that the answer is for, such as "pascal"; "" for the standard rules
	Input  string // the text to give to the puzzle's Parse
	Answer string // with no final newline; "" if the input has no answer file
}

// Open returns a reader of the input. Given to a puzzle's Read, it makes errors
// name the case's file.
func (c Case) Open() io.Reader { return namedReader{strings.NewReader(c.Input), c.File} }

type namedReader struct {
	io.Reader
	name string
}

func (r namedReader) Name() string { return r.name }

// Cases returns the cases of a puzzle: those in examples/PUZZLE if the current
// folder has that, as one made by "puzzlelab init" does, and otherwise the
// built-in ones. An input with answers for several presets gives a case for each.
//
//	for _, c := range lab.Must(lab.Cases("joc10")) {
//		g, err := joc10.Parse(c.Input)
//	}
func Cases(puzzle string) ([]Case, error) {
	cases, _, err := findCases(puzzle)
	return cases, err
}

// findCases also says where it found them.
func findCases(puzzle string) (cases []Case, origin string, err error) {
	dir := filepath.Join("examples", puzzle)
	if info, err := os.Stat(dir); err == nil && info.IsDir() && puzzle != "" {
		cases, err = readCases(os.DirFS(dir), dir)
		return cases, "in " + dir, err
	}
	t, err := puzzles.Find(puzzle)
	if err != nil {
		return nil, "", err
	}
	builtIn, err := fs.Sub(examples.FS(), t.Name)
	if err != nil {
		return nil, "", err
	}
	cases, err = readCases(builtIn, dir)
	return cases, "built in", err
}

// readCases reads the cases of a folder that the user knows as dir.
func readCases(folder fs.FS, dir string) ([]Case, error) {
	found, err := examples.Find(folder, ".")
	if err != nil {
		return nil, textfile.PathError(dir, err)
	}
	read := func(name string) []byte {
		if name == "" || err != nil {
			return nil
		}
		data, readErr := fs.ReadFile(folder, name)
		if readErr != nil {
			err = textfile.PathError(filepath.Join(dir, name), readErr)
		}
		return textfile.Decode(data)
	}
	var cases []Case
	for _, f := range found {
		c := Case{Name: f.Name, File: filepath.Join(dir, f.Input), Input: string(read(f.Input))}
		if f.Answer != "" || len(f.Presets) == 0 {
			f.Presets[""] = f.Answer
		}
		for _, c.Rules = range slices.Sorted(maps.Keys(f.Presets)) {
			c.Answer = string(bytes.TrimSpace(read(f.Presets[c.Rules])))
			cases = append(cases, c)
		}
	}
	if err != nil {
		return nil, err
	}
	return cases, nil
}

// Replay calls solve for each of a puzzle's [Cases], and compares what it
// returns with the expected answer, token by token. It prints a line for each
// case and a total, and reports whether there were cases and all passed.
func Replay(puzzle string, solve func(c Case) (string, error)) bool {
	cases, origin, err := findCases(puzzle)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return false
	}
	passed := 0
	for _, c := range cases {
		label := puzzle + "/" + c.Name
		if c.Rules != "" {
			label += " (" + c.Rules + ")"
		}
		got, err := solve(c)
		switch {
		case err != nil:
			printCase("FAIL", label, err.Error())
		case c.Answer == "":
			printCase("FAIL", label, fmt.Sprintf("no answer in %s.out or .ok; got %s", c.Name, oneLine(got)))
		case !examples.SameAnswer(got, c.Answer):
			printCase("FAIL", label, fmt.Sprintf("expected %s, got %s", oneLine(c.Answer), oneLine(got)))
		default:
			printCase("ok", label, oneLine(got))
			passed++
		}
	}
	fmt.Printf("%s: %d of %d cases passed (%s)\n", puzzle, passed, len(cases), origin)
	return passed == len(cases) && passed > 0
}

func printCase(verdict, label, detail string) {
	// File names and answers are anyone's text, and must not drive the terminal.
	line := fmt.Sprintf("%-4s  %-42s %s", verdict, label, detail)
	fmt.Println(strings.ReplaceAll(display.Inert(line), "\n", `\n`))
}

// oneLine returns the start of an answer with " / " between its lines.
func oneLine(answer string) string {
	const longest = 120
	var lines []string
	for line := range strings.Lines(answer) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	text := []rune(cmp.Or(strings.Join(lines, " / "), "nothing"))
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}
