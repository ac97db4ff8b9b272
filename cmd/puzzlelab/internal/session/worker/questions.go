package worker

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/engine/check"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/stdlib/display"
)

// answer answers a question about the state.
func (w *worker) answer(j *job) (done *wire.Done) {
	done = &wire.Done{}
	defer func() {
		// A fault in answering is no reason to lose the state.
		if p := recover(); p != nil {
			text := fmt.Sprint("internal error (a fault of puzzlelab, not of your code): ", p)
			done.Failure = &wire.Failure{Name: wire.Internal, Message: text, Text: text}
		}
	}()
	var err error
	switch scope := w.engine.Scope(); j.Op {
	case wire.Compare:
		done.Fingerprints = w.compare(j)
	case wire.Differences:
		done.Differences = w.differingVariables()
	case wire.Complete:
		done.Start, done.Matches = w.complete(j)
	case wire.Inspect:
		w.withScope(func(scope *check.Scope) { done.Text, _ = assist.Inspect(scope, j.Source, j.Offset) })
	case wire.Doc:
		w.withScope(func(scope *check.Scope) { done.Text, err = assist.Doc(scope, j.Source) })
	case wire.Type:
		done.Text, err = assist.Type(scope, j.Source)
	case wire.Source:
		done.Text, err = sourceOf(scope.Decls(), j.Source)
	case wire.Vars:
		done.Text, err = w.vars(j, scope.Decls())
	}
	done.Failure = w.describe(err, j)
	return done
}

// sourceOf returns the source of a name with its methods, or of all names.
func sourceOf(decls []check.Decl, name string) (string, error) {
	var texts, names []string
	seen := map[string]bool{} // one statement may declare several names
	for _, d := range decls {
		names = append(names, d.Name)
		wanted := name == "" && d.Name != "it" || d.Name == name || strings.HasPrefix(d.Name, name+".")
		if wanted && d.Source != "" && !seen[d.Source] {
			seen[d.Source] = true
			texts = append(texts, display.Inert(d.Source))
		}
	}
	if len(texts) > 0 || name == "" {
		return strings.Join(texts, "\n\n"), nil
	}
	advice := ":doc describes the names of packages"
	if near := assist.Nearest(name, names); near != "" && near != name {
		advice = "did you mean " + near + "?"
	}
	return "", fmt.Errorf("you have not declared %s; %s", name, advice)
}

// vars lists the declarations, a line each: variables first, with their values.
func (w *worker) vars(j *job, decls []check.Decl) (string, error) {
	width := max(cmp.Or(j.Display.Width, 100)-1, 40)
	decls = slices.DeleteFunc(slices.Clone(decls), func(d check.Decl) bool {
		_, isPackage := d.Object.(*types.PkgName)
		return isPackage
	})
	if len(decls) == 0 {
		return "nothing is declared", nil
	}
	slices.SortStableFunc(decls, func(a, b check.Decl) int { return cmp.Compare(rank(a), rank(b)) })
	var b strings.Builder
	for _, d := range decls {
		line := declaration(d)
		if _, isVar := d.Object.(*types.Var); isVar {
			line += w.briefValue(j, d.Name, max(width-runewidth.StringWidth(line)-len(" = "), 20))
		} else {
			line = runewidth.Truncate(line, width, "...")
		}
		if j.ctx.Err() != nil {
			return b.String(), fmt.Errorf("interrupted while showing %s", d.Name)
		}
		b.WriteString(display.Inert(line) + "\n")
	}
	return b.String(), nil
}

func rank(d check.Decl) int {
	switch d.Object.(type) {
	case *types.Var:
		return 0
	case *types.Const:
		return 1
	case *types.TypeName:
		return 2
	case *types.Func:
		return 3
	}
	return 4
}

func declaration(d check.Decl) string {
	if d.Object == nil {
		why, _, _ := strings.Cut(fmt.Sprint(d.Broken), "\n")
		return d.Name + " no longer compiles: " + why
	}
	line := types.ObjectString(d.Object, func(p *types.Package) string {
		if p.Path() == d.Object.Pkg().Path() {
			return ""
		}
		return p.Name()
	})
	if c, ok := d.Object.(*types.Const); ok {
		line, _, _ = strings.Cut(line, " untyped ")
		line += " = " + c.Val().String()
	}
	return line
}

// briefValue returns " = " and a variable's value, whose String method may fail.
func (w *worker) briefValue(j *job, name string, width int) string {
	v, ok := w.engine.Value(name)
	if !ok {
		return ""
	}
	text := make(chan string, 1)
	if err := w.engine.Do(j.ctx, func() { text <- display.Brief(v, width) }); err != nil {
		return " (" + w.describe(err, j).Message + ")"
	}
	return " = " + cmp.Or(<-text, "(empty)")
}
