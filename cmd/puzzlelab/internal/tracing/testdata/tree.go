package main

import "fmt"

type tree struct {
	key         int
	left, right *tree
}

func insert(t *tree, key int) *tree {
	if t == nil {
		return &tree{key: key}
	}
	if key < t.key {
		t.left = insert(t.left, key)
	} else {
		t.right = insert(t.right, key)
	}
	return t
}

func main() {
	var root *tree
	for _, key := range []int{5, 2, 8, 1, 4, 9, 3} {
		root = insert(root, key)
	}
	fmt.Println(root.left.right.key)
}
