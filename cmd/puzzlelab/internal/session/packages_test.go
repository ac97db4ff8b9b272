package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// save writes files below the working folder. Its arguments are pairs of a name and a text.
func (u *user) save(namesAndTexts ...string) {
	u.Helper()
	for pair := range slices.Chunk(namesAndTexts, 2) {
		if err := os.MkdirAll(filepath.Dir(pair[0]), 0o777); err != nil {
			u.Fatal(err)
		}
		if err := os.WriteFile(pair[0], []byte(pair[1]), 0o666); err != nil {
			u.Fatal(err)
		}
	}
}

const geomSource = `// Package geom has points.
package geom

const Size = 2

var Calls int

// A Point is a place.
type Point struct {
	X, Y int // in metres
	hidden bool
}

// Sum adds the coordinates.
func (p Point) Sum() int { return p.X + p.Y }

func Scale() int { Calls++; return 10 }

func Twice[T int | float64](x T) T { return 2 * x }

type Box[T int] struct{ V T }

func (b Box[T]) Get() T { return inner(b.V) }

func inner[T int](x T) T { return x + 100 }
`

func inModule(t *testing.T) *user {
	t.Chdir(t.TempDir())
	u := newUser(t, Options{})
	u.save("go.mod", "module my-course.example\n\ngo 1.26\n", "geom/geom.go", geomSource,
		"shapes/shapes.go", "package shapes\nimport \"my-course.example/geom\"\nvar Unit = geom.Scale()\n",
		"count/count.go", "package count\nvar N int\n")
	u.must(`import ("my-course.example/geom"; "my-course.example/shapes"; "my-course.example/count")`)
	return u
}

// editGeom saves package geom with each old text replaced by the new one after it.
func (u *user) editGeom(oldAndNew ...string) {
	u.save("geom/geom.go", strings.NewReplacer(oldAndNew...).Replace(geomSource))
}

func TestASavedEditIsARedefinition(t *testing.T) {
	u := inModule(t)
	u.must(`p, stored, twice, box := geom.Point{X: 1, Y: 2}, geom.Scale, geom.Twice[int], geom.Box[int]{V: 1}
type Row [geom.Size]int
func older() int { return p.Sum() + geom.Size }
var boxed any = p
count.N = 7`)
	const all = "fmt.Println(p.Sum(), stored(), twice(1), box.Get(), older(), len(Row{}), shapes.Unit, geom.Calls, count.N, boxed)"
	u.want(all, "3 10 2 101 5 2 10 2 7 {1 2 false}")

	u.editGeom("p.X + p.Y }", "p.X - p.Y }\nfunc (Point) String() string { return \"pt\" }", "return 10", "return 20", "2 * x", "3 * x", "Size = 2", "Size = 4", "+ 100", "+ 200")
	u.holds(u.want(all, "-1 20 3 201 3 4 20 2 7 pt").stderr, "reloaded my-course.example/geom, my-course.example/shapes")
	if o := u.want("p = geom.Point{X: 5}; p == boxed", "false"); o.stderr != "" {
		t.Errorf("nothing was saved, but: %s", o.stderr)
	}

	u.editGeom("X, Y int", "X, Y, Z int", "func (p Point) Sum", "func (p Point) Total", "Size = 2", "Length = 2")
	u.holds(u.want("fmt.Println(p.Sum(), geom.Point{Z: 1}.Total())", "5 0").stderr, "older no longer compiles")
	u.fails("p = geom.Point{}", "an old value keeps the old one")
}

func TestAnEditThatDoesNotCompileIsReportedOnce(t *testing.T) {
	u := inModule(t)
	for edit, want := range map[[2]string]string{
		{"return 10", "return ten"}:                                         "geom.go:17:36: undefined: ten",
		{"package geom", "packag geom"}:                                     "geom.go:2:1: syntax error",
		{"func Scale", "func Factor"}:                                       "shapes.go:3:17: undefined: geom.Scale",
		{"const Size", "import _ \"my-course.example/shapes\"\nconst Size"}: "import cycle not allowed",
	} {
		u.editGeom(edit[0], edit[1])
		u.holds(u.want("geom.Scale()", "10").stderr, "keeps the code from before the edit", want)
		if o := u.want("geom.Scale()", "10"); o.stderr != "" {
			t.Errorf("%s: reported again: %s", edit, o.stderr)
		}
	}
	if err := os.RemoveAll("geom"); err != nil {
		t.Fatal(err)
	}
	u.save("count/count.go", "package count\nvar N = 3\n")
	u.holds(u.want("geom.Scale() + count.N", "13").stderr, "no Go files in geom", "reloaded my-course.example/count")
	u.editGeom("return 10", "return 30")
	u.want("geom.Scale()", "30")
}

func TestReplayUsesThePackagesAsTheyWere(t *testing.T) {
	u := inModule(t)
	u.must("first := geom.Scale()")
	u.editGeom("return 10", "return 20")
	u.fails("refused")
	u.must(`os.WriteFile("skipped", nil, 0o666)`, "second := geom.Scale()")
	u.editGeom("return 10", "return broken")
	u.kill()
	u.holds(u.want("fmt.Println(first, second, geom.Scale())", "10 20 20").stderr, "undefined: broken")
	u.editGeom("return 10", "return 30")
	u.kill()
	u.want("fmt.Println(first, second, geom.Scale())", "10 20 30")
}

func TestAPackageThatFailsToStartIsTriedAgain(t *testing.T) {
	u := inModule(t)
	u.save("bad/bad.go", "package bad\nvar zero int\nvar N = 1 / zero\n", "worse/worse.go", "package worse\nvar N int = \"\"\n",
		"geom/internal/deep/deep.go", "package deep\n")
	u.fails(`import "my-course.example/bad"`, "divide by zero", "bad.go:3 in my-course.example/bad.init", "var N = 1 / zero")
	u.want("1 + 1", "2")
	u.fails("n := bad.N", "divide by zero")
	u.fails("n", "undefined: n")
	u.save("bad/bad.go", "package bad\nvar N = 1\n")
	u.want("bad.N", "1")

	u.fails(`import "my-course.example/worse"`, "does not compile", "worse.go:2:13: cannot use")
	u.fails(`import "my-course.example/geom/internal/deep"`, "use of internal package")
	u.fails(`import "my-course.example/none"`, "no Go files in none")
}

func TestHelpKnowsTheUsersPackages(t *testing.T) {
	u := inModule(t)
	u.holds(u.must(":doc geom").stdout, `package geom // import "my-course.example/geom"`, "Package geom has points.", "func Scale() int")
	u.holds(u.must(":doc geom.Point").stdout, "A Point is a place.", "// in metres", "func (p Point) Sum() int")
	u.holds(u.must(":doc geom.Point.Sum").stdout, "Sum adds the coordinates.")
	u.want(":type geom.Point{}", "geom.Point")
	for typed, want := range map[string]string{"geom.S": "Scale Size", "geom.Point{}.": "Sum X Y", `import "my-course.example/s`: "my-course.example/shapes"} {
		if got := strings.Join(u.Complete(typed, len(typed)).Matches, " "); got != want {
			t.Errorf("%s completes to %q, want %q", typed, got, want)
		}
	}
}
