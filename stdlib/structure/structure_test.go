package structure

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"puzzlelab/puzzles/scene"
	"puzzlelab/puzzles/scene/render"
)

var update = flag.Bool("update", false, "rewrite testdata/pictures.txt")

type (
	list struct {
		Val  int
		Next *list
	}
	double struct {
		Val         int
		After, Ante *double
	}
	tree struct {
		Key                 int
		Left, Right, Parent *tree
	}
	trie struct {
		End  bool
		Kids map[rune]*trie
	}
	vertex struct {
		ID    int
		Edges []*vertex
	}
)

func listOf(values ...int) (head *list) {
	for _, v := range slices.Backward(values) {
		head = &list{v, head}
	}
	return head
}

func (t *tree) with(key int, parent *tree) *tree {
	switch {
	case t == nil:
		return &tree{Key: key, Parent: parent}
	case key < t.Key:
		t.Left = t.Left.with(key, t)
	default:
		t.Right = t.Right.with(key, t)
	}
	return t
}

func treeOf(keys ...int) (root *tree) {
	for _, key := range keys {
		root = root.with(key, nil)
	}
	return root
}

// take takes a snapshot of variables, given as names and pointers to them.
func take(vars ...any) Snapshot {
	var frame Frame
	for v := range slices.Chunk(vars, 2) {
		frame.Vars = append(frame.Vars, Var{v[0].(string), reflect.ValueOf(v[1]).Elem()})
	}
	s := Take(frame)
	for i := range s.Objects {
		s.Objects[i].Title = strings.ReplaceAll(s.Objects[i].Title, "structure.", "")
	}
	return s
}

func of[T any](v T) Snapshot { return take("", &v) }

func examples() (names []string, snapshots []Snapshot) {
	add := func(name string, s Snapshot) { names, snapshots = append(names, name), append(snapshots, s) }
	add("a list that wraps", of(listOf(1, 2, 3, 4, 5, 6, 7)))

	ring := listOf(1, 2, 3)
	ring.Next.Next.Next = ring.Next
	add("a cycle", of(ring))

	prev, cur := listOf(2, 1), listOf(3, 4)
	add("a reversal half done", take("next", new(cur.Next), "prev", &prev, "cur", &cur))

	a, b := &double{Val: 1}, &double{Val: 2}
	a.After, b.Ante = b, a
	add("a doubly linked list with unusual names", of(a))

	root := treeOf(5, 2, 8, 3, 7, 9)
	root.Right.Left.Parent = root
	add("a tree with one wrong parent", of(root))
	add("a trie", of(&trie{Kids: map[rune]*trie{'a': {End: true}, 'ț': {Kids: map[rune]*trie{'i': {End: true}}}}}))

	whole := make([]int, 3, 5)
	part := append(whole[1:2], 7)
	add("two slices of one array", take("whole", &whole, "part", &part, "p", new(&whole[2])))

	array, n := [3]int{1, 2, 3}, 4
	add("pointers to variables", take("array", &array, "tail", new(array[1:]), "n", &n, "p", new(&n)))

	table := of([][]int{{1, 1, 1}, {1, 2, 30}})
	table.Objects[1].Columns[1].Slots[1].Mark, table.Objects[1].Columns[2].Slots[1].Mark = Read, Written
	add("a table with marks", table)
	add("an array of arrays", of(&[2][3]bool{{true}}))

	row := []int{0, 0}
	add("one row twice", of([][]int{row, row}))
	add("chains", of([]*list{listOf(1, 2), nil, listOf(3)}))
	add("a map", of(map[string]any{"big": big.NewInt(7), "none": nil, "pair": struct{ X, Y int }{1, 2}, "\x1b漢": 1.5}))

	edges := []*vertex{{ID: 3}}
	add("two nodes that share their children", take("a", new(&vertex{1, edges}), "b", new(&vertex{2, edges})))
	add("a long slice", of(make([]int, 1000, 2000)))
	return names, snapshots
}

func TestPicturesAreAsSaved(t *testing.T) {
	var got strings.Builder
	names, snapshots := examples()
	for i, s := range snapshots {
		fmt.Fprintf(&got, "== %s\n%s\n\n", names[i], render.Text(s.Draw(), render.Screen{Width: 100}))
	}
	const path = "testdata/pictures.txt"
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != got.String() {
		t.Errorf("if this is meant, run the test with -update: %v\n%s", err, diff.Diff(path, want, "now", []byte(got.String())))
	}
}

func TestEveryFormatHasTheValues(t *testing.T) {
	film := render.Still(of(treeOf(51, 27, 83)))
	for _, format := range []render.Format{render.FormatSVG, render.FormatHTML, render.FormatText, render.FormatPNG, render.FormatGIF} {
		file, err := film.Encode(t.Context(), format, "")
		isText := format != render.FormatPNG && format != render.FormatGIF
		if err != nil || len(file) < 100 || isText && !strings.Contains(string(file), " 83") {
			t.Errorf("%s: %v\n%.500q", format, err, file)
		}
	}
}

func contains(b scene.Box, p scene.Point) bool {
	return b.From.Row <= p.Row && p.Row <= b.To.Row && b.From.Col <= p.Col && p.Col <= b.To.Col
}

// edgesIn reads a diagram of numbered nodes as a person would: it follows each
// arrow from the box that it starts on to the box that it ends on.
func edgesIn(t *testing.T, d *scene.Diagram) (edges []string) {
	ids := make([]string, len(d.Boxes))
	for i, b := range d.Boxes {
		for _, other := range d.Boxes[:i] {
			if b.From.Row <= other.To.Row && other.From.Row <= b.To.Row && b.From.Col <= other.To.Col && other.From.Col <= b.To.Col {
				t.Errorf("the boxes %v and %v overlap", b, other)
			}
		}
		for _, l := range d.Labels {
			if n, _ := strconv.Atoi(strings.TrimSpace(l.Text)); n >= 100 && contains(b, l.At) {
				ids[i] = fmt.Sprint(n)
			}
		}
	}
	boxAt := func(p scene.Point) int {
		return slices.IndexFunc(d.Boxes, func(b scene.Box) bool { return contains(b, p) })
	}
	for _, w := range d.Wires {
		from, to := w.Path[0], w.Path[len(w.Path)-1]
		for i, corner := range w.Path[1:] {
			for p := w.Path[i]; p != corner; {
				p.Row, p.Col = p.Row+min(max(corner.Row-p.Row, -1), 1), p.Col+min(max(corner.Col-p.Col, -1), 1)
				if p != to && boxAt(p) >= 0 {
					t.Errorf("the arrow %v runs through a box", w.Path)
				}
			}
		}
		if ids[boxAt(from)] != "" {
			edges = append(edges, ids[boxAt(from)]+">"+ids[boxAt(to)])
		}
	}
	slices.Sort(edges)
	return edges
}

func TestArrowsJoinWhatPointersJoin(t *testing.T) {
	type pair struct {
		ID   int
		A, B *pair
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 90 {
		n := 1 + random.IntN(10)
		lists, pairs, vertices := make([]*list, n), make([]*pair, n), make([]*vertex, n)
		for i := range n {
			lists[i], pairs[i], vertices[i] = &list{Val: 100 + i}, &pair{ID: 100 + i}, &vertex{ID: 100 + i}
		}
		// Each node is reached from an earlier one, and has a random edge if it has room.
		var want []string
		link := func(from, to int) bool {
			switch {
			case trial%3 == 0 && lists[from].Next == nil:
				lists[from].Next = lists[to]
			case trial%3 == 1 && pairs[from].A == nil:
				pairs[from].A = pairs[to]
			case trial%3 == 1 && pairs[from].B == nil:
				pairs[from].B = pairs[to]
			case trial%3 == 2:
				vertices[from].Edges = append(vertices[from].Edges, vertices[to])
			default:
				return false
			}
			want = append(want, fmt.Sprint(100+from, ">", 100+to))
			return true
		}
		for i := 1; i < n; i++ {
			for !link(random.IntN(i), i) {
			}
		}
		for i := range n {
			link(i, random.IntN(n))
		}
		slices.Sort(want)
		p := []Snapshot{of(lists[0]), of(pairs[0]), of(vertices[0])}[trial%3].Draw()
		for d := p.Panels[0].(*scene.Diagram); d != nil; d = d.Narrow {
			if got := edgesIn(t, d); !slices.Equal(got, want) {
				t.Fatalf("the arrows are %v, want %v\n%s", got, want, render.Text(d.Draw(), render.Screen{Width: 200}))
			}
		}
	}
}

type touchy struct{ next *touchy }
type touchyFlag bool

func (touchy) String() string       { panic("called String") }
func (touchy) Error() string        { panic("called Error") }
func (*touchy) Draw() scene.Picture { panic("called Draw") }
func (touchyFlag) String() string   { panic("called String") }

func TestAnyValueIsDrawnWithoutItsMethods(t *testing.T) {
	itself, holder := make([]any, 1), map[string]any{}
	itself[0], holder["me"] = itself, holder
	var pointer any
	pointer = &pointer
	inner := &struct {
		A [40]int
		B struct{ C, D *int }
	}{}
	inner.B.C = &inner.A[39]
	for _, v := range []any{
		nil, 1, "a", struct{}{}, &struct{}{}, [0]int{}, &[0]int{}, []int{}, make([]int, 0, 2), make([]struct{}, 3), map[int]int{}, (*list)(nil),
		itself, holder, pointer, inner, []any{inner, inner.A[2:5], &inner.B}, make(chan int), t.Name, 2i,
		touchy{&touchy{}}, []error{touchy{}, fmt.Errorf("%w", os.ErrExist)}, map[touchyFlag]touchyFlag{true: true, false: false},
		map[*touchy]touchy{{}: {}}, map[any]int{nil: 1, touchy{}: 2, 3: 3}, [][]int{nil, {}}, [][][]int{{{1}, {2}}, {{3}}},
		[]struct{ X, Y int }{{1, 2}}, []*[2]int{{1, 2}}, [][2]*int{{new(1)}}, &[2][40]int{}, strings.Repeat("ț", 1e6), reflect.TypeFor[int](),
	} {
		p := of(v).Draw()
		if text := render.Text(p, render.Screen{}); !strings.Contains(text, "+-") || strings.Contains(text, "have room") {
			t.Errorf("a %T is drawn as\n%s", v, text)
		}
		render.SVG(p)
	}
}

func TestLargeStructuresAreCutWithANotice(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	graph, big := make([]*vertex, 100), map[int]int{}
	for i := range graph {
		graph[i] = &vertex{ID: i}
	}
	for i := range 1000 {
		graph[i%100].Edges, big[i] = append(graph[i%100].Edges, graph[random.IntN(100)]), i
	}
	for want, s := range map[string]Snapshot{
		"Only the nearest 128 values": of(listOf(make([]int, 100_000)...)),
		"dots stand for the rest":     of(treeOf(random.Perm(1000)...)),
		"968 more":                    of(big),
		"arrows have room":            of(graph[0]),
	} {
		text := render.Text(s.Draw(), render.Screen{Width: 80})
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) || len(s.Objects) > maxObjects+1 {
			t.Errorf("%d objects, and no %q at the end of %q", len(s.Objects), want, text[max(len(text)-400, 0):])
		}
	}
}

func TestAListFitsASmallTerminal(t *testing.T) {
	text := render.Text(of(listOf(make([]int, 20)...)).Draw(), render.Screen{Width: 44, Height: 12})
	if !strings.Contains(text, "Showing the first") || strings.Contains(text, "strips") || strings.Count(text, "\n") >= 12 {
		t.Errorf("got\n%s", text)
	}
}

func TestAWideTreeTurnsOnItsSideInATerminal(t *testing.T) {
	keys := []int{16, 8, 24, 4, 12, 20, 28}
	for key := 2; key < 32; key += 4 {
		keys = append(keys, key, key-1, key+1)
	}
	text := render.Text(of(treeOf(keys...)).Draw(), render.Screen{Width: 100})
	if strings.Count(text, "Key") != 31 || strings.Contains(text, "strips") {
		t.Errorf("got\n%s", text)
	}
}
