package main

import "fmt"

type node struct {
	value int
	next  *node
}

func reverse(head *node) *node {
	var done *node
	for head != nil {
		rest := head.next
		head.next = done
		done = head
		head = rest
	}
	return done
}

func main() {
	list := &node{1, &node{2, &node{3, &node{4, nil}}}}
	list = reverse(list)
	fmt.Println(list.value)
}
