// A convex hull, its area and its diameter.
package main

import (
	"fmt"
	"math"
	"sort"
)

type Vec[T int | float64] struct{ X, Y T }

func (a Vec[T]) Sub(b Vec[T]) Vec[T] { a.X -= b.X; a.Y -= b.Y; return a }
func (a Vec[T]) Cross(b Vec[T]) T    { return a.X*b.Y - a.Y*b.X }
func (a Vec[T]) Len() float64        { return math.Hypot(float64(a.X), float64(a.Y)) }

type P = Vec[int]

func main() {
	var ps []P
	for i := 1; i <= 150; i++ {
		ps = append(ps, P{i*i%97 - 48, i*i*i%89 - 44})
	}
	sort.Slice(ps, func(i, j int) bool { return ps[i].X < ps[j].X || ps[i].X == ps[j].X && ps[i].Y < ps[j].Y })
	var h []P
	for range 2 {
		start := len(h)
		for _, p := range ps {
			for n := len(h); n >= start+2 && h[n-1].Sub(h[n-2]).Cross(p.Sub(h[n-2])) <= 0; n-- {
				h = h[:n-1]
			}
			h = append(h, p)
		}
		h = h[:len(h)-1]
		for i, j := 0, len(ps)-1; i < j; i, j = i+1, j-1 {
			ps[i], ps[j] = ps[j], ps[i]
		}
	}
	area, far := 0, math.Inf(-1)
	for i, j := 0, 1; i < len(h); i++ {
		side := h[(i+1)%len(h)].Sub(h[i])
		area += h[i].Cross(side)
		for side.Cross(h[(j+1)%len(h)].Sub(h[j])) > 0 {
			j = (j + 1) % len(h)
		}
		far = math.Max(far, h[i].Sub(h[j]).Len())
	}
	fmt.Printf("%v\n%#v %.1f %.4f\n", h, h[0], float64(area)/2, far)
}
