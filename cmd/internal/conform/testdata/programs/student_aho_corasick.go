// Finds many words in one pass over a text.
package main

import (
	"container/list"
	"fmt"
)

type node struct {
	next  [26]*node
	fail  *node
	words []string
}

func main() {
	root := new(node)
	for _, w := range []string{"he", "she", "his", "hers", "is", "shell"} {
		p := &root
		for _, c := range w {
			if p = &(*p).next[c-'a']; *p == nil {
				*p = &node{fail: root}
			}
		}
		(*p).words = append((*p).words, w)
	}
	var q list.List
	for i, child := range root.next {
		if child == nil {
			root.next[i] = root
		} else {
			q.PushBack(child)
		}
	}
	for q.Len() != 0 {
		u := q.Remove(q.Front()).(*node)
		u.words = append(u.words, u.fail.words...)
		for c := range u.next {
			if v := u.next[c]; v != nil {
				v.fail = u.fail.next[c]
				q.PushBack(v)
			} else {
				u.next[c] = u.fail.next[c]
			}
		}
	}
	hits, u := map[string][]int{}, root
	for i, c := range "ushers sell his shells, señor; this is hers" {
		if c < 'a' || c > 'z' {
			u = root
			continue
		}
		u = u.next[c-'a']
		for _, w := range u.words {
			hits[w] = append(hits[w], i+1-len(w))
		}
	}
	fmt.Println(hits)
}
