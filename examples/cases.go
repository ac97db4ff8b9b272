package examples

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"puzzlelab/puzzles/textfile"
)

// A Case names the files of one test, as paths in the file system where it was
// found.
type Case struct {
	Name    string            // the input's name without ".in"
	Input   string            // NAME.in
	Answer  string            // NAME.ok, NAME.ans or NAME.out; "" if neither is there
	Presets map[string]string // NAME.PRESET.ok, .ans or .out, by the preset's name
}

// Find returns the cases in a folder of fsys, with 2 sorted before 10. It does
// not mind upper case in the endings. Contests keep the jury's answer in ".ok"
// or ".ans" and let programs write ".out", so that is the last to be taken.
func Find(fsys fs.FS, dir string) ([]Case, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, err
	}
	var cases []Case
	files := map[string][]string{} // by ending
	for _, entry := range entries {
		// macOS leaves a hidden "._3.in" beside each file of an archive.
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") {
			ending := strings.ToLower(path.Ext(name))
			files[ending] = append(files[ending], name)
		}
	}
	exact, folded := map[string]int{}, map[string]int{}
	for i, file := range files[".in"] {
		cases = append(cases, Case{Name: stem(file), Input: path.Join(dir, file), Presets: map[string]string{}})
		exact[stem(file)], folded[strings.ToLower(stem(file))] = i, i
	}
	find := func(name string) (int, bool) {
		if i, ok := exact[name]; ok {
			return i, true
		}
		i, ok := folded[strings.ToLower(name)]
		return i, ok
	}
	for _, file := range slices.Concat(files[".out"], files[".ans"], files[".ok"]) {
		name := stem(file)
		if i, ok := find(name); ok {
			cases[i].Answer = path.Join(dir, file)
		} else if i, ok := find(stem(name)); ok {
			cases[i].Presets[strings.ToLower(path.Ext(name)[1:])] = path.Join(dir, file)
		}
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return compareNames(a.Name, b.Name) })
	return cases, nil
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// compareNames orders names as text, but their runs of digits as numbers.
func compareNames(a, b string) int {
	const digits = "0123456789"
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		order := cmp.Compare(a[0], b[0])
		if restA != a && restB != b {
			x := strings.TrimLeft(a[:len(a)-len(restA)], "0")
			y := strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			restA, restB = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(a, b)
}

// Tokens returns the words of an answer, whatever its encoding and spacing.
func Tokens(answer string) []string {
	return strings.Fields(string(textfile.Decode([]byte(answer))))
}

// SameAnswer reports whether two answers are the same token by token.
func SameAnswer(a, b string) bool { return slices.Equal(Tokens(a), Tokens(b)) }
