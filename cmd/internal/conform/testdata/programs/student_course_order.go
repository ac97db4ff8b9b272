// Orders courses by their prerequisites, and stops at the first cycle.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

type Set[T comparable] map[T]struct{}

func (s *Set[T]) Add(x T) {
	if *s == nil {
		*s = Set[T]{}
	}
	(*s)[x] = struct{}{}
}

type Cycle []string

func (c Cycle) Error() string { return "cycle: " + strings.Join(c, " <- ") }

var (
	ids   = map[string]int{}
	names []string
	needs []Set[int]
	word  = regexp.MustCompile(`\pL+\d*`)
)

func id(name string) int {
	if _, ok := ids[name]; !ok {
		ids[name], names, needs = len(ids), append(names, name), append(needs, nil)
	}
	return ids[name]
}
func order() (done []string, err error) {
	var visit func(u int, path ...string) error
	visit = func(u int, path ...string) error {
		if i := slices.Index(path, names[u]); i >= 0 {
			return Cycle(append(path[i:], names[u]))
		}
		if slices.Contains(done, names[u]) {
			return nil
		}
		for _, v := range slices.Sorted(maps.Keys(needs[u])) {
			if err := visit(v, append(path, names[u])...); err != nil {
				return fmt.Errorf("%s: %w", names[u], err)
			}
		}
		done = append(done, names[u])
		return nil
	}
	for u := 0; u < len(names) && err == nil; u++ {
		err = visit(u)
	}
	return
}
func main() {
	for in := bufio.NewReader(os.Stdin); ; {
		line, err := in.ReadString('\n')
		if err != nil {
			break
		}
		ws := word.FindAllString(line, -1)
		for _, w := range ws[1:] {
			needs[id(ws[0])].Add(id(w))
		}
		done, err := order()
		if c, ok := errors.AsType[Cycle](err); ok {
			fmt.Println(err, len(c))
			break
		}
		fmt.Println(done)
	}
}
