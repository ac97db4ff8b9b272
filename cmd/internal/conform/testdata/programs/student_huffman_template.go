// Huffman codes, with the tree drawn by a recursive template.
package main

import (
	"fmt"
	"os"
	"sort"
	"strings"
	"text/template"
)

type Symbol rune

func (s Symbol) String() string { return fmt.Sprintf("%q", rune(s)) }

type Tree struct {
	Symbol
	Weight int
	Kids   []*Tree
	Code   string
}

func (t Tree) Leaf() bool { return t.Kids == nil }
func (t *Tree) label(code string) (bits int) {
	if t.Code = code; t.Leaf() {
		return t.Weight * len(code)
	}
	for i, k := range t.Kids {
		bits += k.label(code + string(rune('0'+i)))
	}
	return
}

type byWeight []*Tree

func (f byWeight) Len() int           { return len(f) }
func (f byWeight) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f byWeight) Less(i, j int) bool { return f[i].Weight < f[j].Weight }

const layout = `{{define "t"}}{{indent .Code}}{{if .Leaf}}{{.Symbol}} x{{.Weight}} = {{.Code}}{{else}}{{.Weight | printf "[%d]"}}{{end}}
{{range .Kids}}{{template "t" .}}{{end}}{{end}}{{.Bits}} bits
{{template "t" .Root}}{{.Root.Depth}}`

func main() {
	text := "abracadabra, çabra"
	var forest byWeight
	for i, r := range text {
		if strings.IndexRune(text, r) == i {
			forest = append(forest, &Tree{Symbol: Symbol(r), Weight: strings.Count(text, string(r))})
		}
	}
	for len(forest) > 1 {
		sort.Stable(forest)
		forest = append(forest[2:], &Tree{Weight: forest[0].Weight + forest[1].Weight, Kids: forest[:2:2]})
	}
	t := template.Must(template.New("").Funcs(template.FuncMap{"indent": func(s string) string { return strings.Repeat("| ", len(s)) }}).Parse(layout))
	fmt.Println(t.Execute(os.Stdout, struct {
		Root *Tree
		Bits int
	}{forest[0], forest[0].label("")}))
}
