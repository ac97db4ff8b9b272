package main

import "strings"

// idiomFrom tries one of a list of fixed patterns with random types and values:
//
//	$T      a type          $A, $B  values of it     $W, $X  Weighers
//	$C      a new name      $F      a func() literal
//	$V, $S  a new variable of type $T, and statements that use it
//
// Blank lines divide the patterns of a list.
func (g *generator) idiomFrom(list string) string {
	t, code := g.someType(), pick(g, strings.Split(list, "\n\n")...)
	fill := map[string]string{
		"T": t.name, "A": g.operand(t, 1), "B": g.operand(t, 1), "C": g.local("c"),
		"W": g.value(g.typeThat((*typ).weigher), 1), "X": g.value(g.typeThat((*typ).weigher), 1),
	}
	if strings.Contains(code, "$F") {
		fill["F"] = g.thunk("")
	}
	if strings.Contains(code, "$S") { // a block that is thrown away might have used a label
		fill["S"] = g.scoped(func() string {
			fill["V"] = g.bind("v", t)
			shown := g.show(fill["V"], t)
			if g.nesting >= maxNesting {
				return shown
			}
			return lines(shown, g.block(1))
		})
	}
	return "{\n" + g.template(fill, code) + "\n}"
}

func (g *generator) idiom() string       { return g.idiomFrom(dataIdioms) }
func (g *generator) libraryUse() string  { return g.idiomFrom(libraryIdioms) }
func (g *generator) concurrency() string { return g.idiomFrom(concurrentIdioms) }

const dataIdioms = `$C := map[bool][]$T{}
$C[true] = append($C[true], $A)
$C[true] = append($C[true], $B)
$V := $C[true][len($C[false])+1]
$S

type node$C struct {
	value $T
	kids  map[int]*node$C
}
$C := &node$C{$A, map[int]*node$C{1: {value: $B}}}
$C.kids[0] = $C
$C, $C.value = $C.kids[0].kids[1], $C.kids[1].value
$V := $C.value
$S

type wrapper$C struct {
	Weigher
	*List[$T]
}
$C := wrapper$C{$W, new(List[$T]).Push($A)}
fmt.Println(weigh($C, 1), Weigher(&$C).Weight(2), $C.next != nil)
$V := $C.Push($B).next.value
$S

$C := Pair[$T, $T]{$A, $B}
swap$C := $C.Swap
$C.second = $C.First
$V := swap$C().First
$S

var $C [2][2]$T
$C[0][1] = $A
$C[1] = $C[0]
$C[0][1] = $B
$V := (*[2]$T)($C[1][:])[1]
$S

var $C func(int, $T, $T) ($T, $T)
$C = func(n int, a, b $T) ($T, $T) {
	for ; n > 2; n-- {
		a, b = b, a
	}
	if n > 0 {
		return $C(n-1, b, a)
	}
	return a, b
}
_, $V := $C(calls%6, $A, $B)
$S

$V := func() ($C $T) {
	defer func(first $T) {
		describe(recover())
		$C = first
	}($A)
	defer panic("second")
	defer func() { panic(recover()) }()
	$C = $B
	panic("first")
}()
$S`

// libraryIdioms hand the program's own types to compiled code.
const libraryIdioms = `roundTrip[$T]($A)

type record$C struct {
	Kept  $T "json:\"kept,omitempty\""
	Other []*$T "json:\"other,omitzero\""
	Pair[int, $T]
}
var $C $T = $A
roundTrip(record$C{Kept: $C, Other: []*$T{&$C, nil}})
reflectOn(reflect.TypeOf(record$C{}))

reflectOn(reflect.TypeFor[$T]())

$C := []$T{$A, $B}
fmt.Println(reflect.DeepEqual($C[0], $C[1]), reflect.DeepEqual($C, slices.Clone($C)))
reflect.ValueOf($C).Index(0).Set(reflect.ValueOf(&$C[1]).Elem())
$V := $C[0]
$S

$C := ByWeight[Weigher]{$W, $X}
sort.Sort(sort.Reverse($C))
heap.Init(&$C)
heap.Push(&$C, $C[1])
fmt.Printf("%T %T %d\n", heap.Pop(&$C), $C, sort.Interface($C).Len())

type key$C struct{ n int }
$C := context.WithValue(context.Background(), key$C{1}, [1]$T{$A})
fmt.Println($C.Value(key$C{2}), $C.Value(struct{ n int }{1}))
$V := $C.Value(key$C{1}).([1]$T)[0]
$S

$C := errors.Join(os.ErrExist, fmt.Errorf("at %w", Caused[$T]{$A, &Failure{1}}))
var found$C Caused[$T]
fmt.Println($C, errors.As($C, &found$C), errors.Is($C, found$C.cause), errors.Is($C, &Failure{1}))
$V := found$C.value
$S

fmt.Println(template.Must(template.New("").Parse("{{.Weight 2}} ")).Execute(os.Stdout, $W))

var $C atomic.Pointer[$T]
$C.Store(new(id[$T]($A)))
runtime.GC()
$V := sync.OnceValue(func() $T { return *$C.Load() })()
$S`

// concurrentIdioms run in lockstep, so that only one order is possible.
const concurrentIdioms = `var $C sync.WaitGroup
$C.Go(func() { attempt($F) })
$C.Wait()

$C := make(chan bool)
go func() {
	defer close($C)
	attempt($F)
}()
<-$C

$C := make(chan $T, 2)
$C <- $A
$C <- $B
close($C)
for $V := range $C {
$S
}

$C := make(chan $T, 1)
for range 3 {
	select {
	case $C <- $A:
		fmt.Println("sent", len($C))
	case $V := <-$C:
$S
	case <-chan int(nil):
	}
}

$C, stop := iter.Pull(slices.Values([]$T{$A, $B}))
if $V, ok := $C(); ok {
$S
}
stop()`
