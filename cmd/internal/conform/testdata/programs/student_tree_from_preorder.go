// Rebuilds a tree from its preorder listing, reading through a global cursor.
package main

import (
	"fmt"
	"strings"
)

type Node struct {
	name             string
	left, right, end int
}

var (
	words = strings.Fields("a b d . . e g . . . c . f h . . i . .")
	pos   int
	pool  []Node
)

func next() string { pos++; return words[pos-1] }
func build() int {
	w := next()
	if w == "." {
		return -1
	}
	id := len(pool)
	pool = append(pool, Node{})
	pool[id] = Node{w, build(), build(), pos}
	return id
}
func show(id, depth int) {
	if id < 0 {
		return
	}
	show(pool[id].right, depth+1)
	fmt.Printf("%*s%s (%d)\n", 3*depth, "", pool[id].name, pool[id].end)
	show(pool[id].left, depth+1)
}
func main() {
	root := build()
	fmt.Println(pool)
	if pool[root].name != "" {
		show(root, 0)
	}
}
