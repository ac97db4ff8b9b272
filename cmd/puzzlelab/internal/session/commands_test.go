package session

import (
	"os"
	"slices"
	"strings"
	"testing"

	"puzzlelab/docs"
)

func (u *user) write(path, text string) {
	u.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		u.Fatal(err)
	}
}

func TestQuestions(t *testing.T) {
	u := newUser(t, Options{})
	u.declare()
	u.must("const Goal = 4\ntype Bad int\nfunc (Bad) String() string { panic(\"no\") }\nvar bad Bad")
	u.holds(u.must(":vars").stdout, "var kept int = 41\n", "var bad Bad", "const Goal = 4\n", "type Worm struct{Len int}\n", "func counter() func() int\n")
	u.holds(u.must(":source Worm").stdout, "type Worm struct{ Len int }\n", "func (w Worm) String()")
	u.fails(":source Wrom", "did you mean Worm?")
	u.holds(u.must(":type next()").stdout, "int")
	if a, b := u.must(":doc connect4.Solve").stdout, u.must("connect4.Solve?").stdout; a != b || !strings.Contains(a, "func Solve") {
		t.Errorf(":doc gives %q and ? gives %q", a, b)
	}
	u.want(`fmt.Print("why?") // really?`, "why?")
	u.holds(u.want(":time for range 2 {\nfmt.Print(1)\n}", "11").stderr, "took ")
	u.want(":history Goal =", "[2] const Goal = 4\n    type Bad int\n    func (Bad) String() string { panic(\"no\") }\n    var bad Bad")
	u.checkState()
	u.must(":reset")
	u.fails("kept", "undefined: kept")
}

func TestDispatch(t *testing.T) {
	u := newUser(t, Options{})
	help := u.must(":help").stdout
	for _, c := range u.commands {
		u.holds(help, "\n:"+c.Name+" ")
	}
	u.fails(":lod x", "did you mean :load?")
	u.fails(":s", ":save or :source")
	u.fails(":load", "usage: :load FILE")
	u.fails(":reset x", "usage: :reset")
	u.want("// A comment first.\nxs := []int{1, 2}[\n:1]\n:vars\nlen(`\n:quit`)", "var xs []int = [1]\n6")
	if !u.must(":q").Quit {
		t.Error(":q does not quit")
	}
}

func TestHelpShowsTheManual(t *testing.T) {
	u := newUser(t, Options{})
	u.holds(u.must(":help").stdout, ":help TOPIC", "language")
	for _, topic := range docs.Topics() {
		word, _, _ := strings.Cut(topic.Title, " ")
		if page := u.must(":help " + topic.Name).stdout; !strings.Contains(page, word) || strings.Count(page, "\n") < 10 {
			t.Errorf(":help %s shows %.200q", topic.Name, page)
		}
	}
	u.holds(u.must(":help load").stdout, ":load FILE")
	u.holds(u.must(":help strings.Cut").stdout, "func Cut")
	u.fails(":help lnguage", "did you mean :help language?")
	u.fails(":help zzz", "zzz", "prompt")
	if c := u.Complete(":help langu", len(":help langu")); !slices.Equal(c.Matches, []string{"language"}) {
		t.Errorf("Tab offers %q", c.Matches)
	}
}

func TestSaveAndLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.declare()
	u.fails("kept = nowhere")
	u.fails("partly := 6\npanic(partly)")
	u.must("text := `a\n// %%\n\tb`; partly++")
	for _, name := range []string{"s.go", "s.md", `"s.ipynb"`} {
		u.must(":save "+name, ":save "+name)
		other := newUser(t, Options{})
		other.must(":load " + name)
		other.checkState()
		other.want(`fmt.Printf("%d %q", partly, text)`, `7 "a\n// %%\n\tb"`)
	}
	u.write("mine.go", "package main\n")
	u.fails(":save mine.go", "exists")
	u.fails(":load missing.go", "missing.go: no such file")
}

func TestSaveReplacesOnlyWhatThisSessionWrote(t *testing.T) {
	t.Chdir(t.TempDir())
	u, later := newUser(t, Options{}), newUser(t, Options{})
	u.must("a := 1", ":save work.go", "a++", ":save ./work.go")
	later.must("b := 2")
	later.fails(":save work.go", "this session did not write it", ":save -f work.go")

	saved, _ := os.ReadFile("work.go")
	edited := string(saved) + "// a hand edit\n"
	u.write("work.go", edited)
	u.fails(":save work.go", "has been changed since", ":save -f work.go")
	if now, _ := os.ReadFile("work.go"); string(now) != edited {
		t.Errorf("a refused save left %q", now)
	}
	later.must(":save -f work.go", ":save work.go", ":reset", ":load work.go")
	later.want("b", "2")
	later.fails(":save -f", "usage")
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.write("program.go", "#!/usr/bin/env puzzlelab\r\npackage main\r\n\r\nimport \"fmt\"\r\n\r\nfunc main() { fmt.Println(limit) }\r\n\r\nvar limit = 3\r\n")
	u.want(":load program.go", "")
	u.want("main()", "3")
	u.write("cells.go", "a := 1\n// %%\n\nb := nowhere\n// %%\nc := 3\n")
	u.fails(":load cells.go", "cells.go:4:6: undefined: nowhere")
	u.want("a", "1")
	u.fails("c", "undefined")
	u.write("tags.go", "// %% tags=[\"skip-execution\"]\na = 2\n// %% tags=[\"raises-exception\"]\npanic(1)\n// %%\na += 10\n")
	u.must(":load tags.go")
	u.want("a", "11")
	u.write("self.go", ":load self.go\n")
	u.fails(":load self.go", "loads itself")
}

func TestComplete(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("boards", 0o700); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, Options{Commands: []Command{{Name: "play", Args: "NAME", Complete: func() []string { return []string{"rama", "tour"} }}}})
	u.write("boards/één.in", "")
	u.declare()
	for src, want := range map[string]string{
		"1 + kep|":                        "1 + kept",
		"Worm{2}.Str|()":                  "Worm{2}.String()",
		"Worm{L|":                         "Worm{Len",
		`import "container/he|`:           `import "container/heap`,
		":so|":                            ":source",
		":lo|":                            ":load ",
		":doc connect4.Sampl|":            ":doc connect4.Sample",
		":load bo|":                       ":load boards/",
		":play t|":                        ":play tour",
		`rama.Load("boards/é|")`:          `rama.Load("boards/één.in")`,
		`rama.Load("ex|`:                  `rama.Load("examples/`,
		`rama.Load("examples/r|`:          `rama.Load("examples/rama/`,
		`joc10.Load("examples/joc10/sam|`: `joc10.Load("examples/joc10/sample-1.in`,
		"if true {\n\tcounte|\n}":         "if true {\n\tcounter\n}",
	} {
		before, after, _ := strings.Cut(src, "|")
		c := u.Complete(before+after, len(before))
		if !slices.ContainsFunc(c.Matches, func(m string) bool { return strings.HasPrefix(before[:c.Start]+m, strings.TrimSuffix(want, after)) }) || c.End != len(before) {
			t.Errorf("Complete(%q) = %+v, want it to lead to %q", src, c, want)
		}
	}
	if text, ok := u.Inspect("counter()", 3); !ok || !strings.Contains(text, "func counter()") {
		t.Errorf("Inspect = %q, %v", text, ok)
	}
}

func TestIncomplete(t *testing.T) {
	for src, want := range map[string]bool{"": false, "for {": true, ":load a{": false, ":time for {": true, "fmt.?": false, ":reset\nf(": true} {
		if _, more := Incomplete(src); more != want {
			t.Errorf("Incomplete(%q) = %v, want %v", src, more, want)
		}
	}
}
