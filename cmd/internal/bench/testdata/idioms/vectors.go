// Bodies under gravity: floats in structs, passed by value.
package main

import (
	"fmt"
	"math"
)

type vector struct{ x, y, z float64 }

func (a vector) plus(b vector) vector   { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) times(k float64) vector { return vector{a.x * k, a.y * k, a.z * k} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }

type body struct {
	at, speed vector
	mass      float64
}

func main() {
	bodies := make([]body, 20)
	for i := range bodies {
		f := float64(i)
		bodies[i] = body{at: vector{f, math.Sin(f), math.Cos(f)}, mass: 1 + f/10}
	}
	for range 1000 {
		for i := range bodies {
			a := &bodies[i]
			for j := range i {
				b := &bodies[j]
				d := a.at.minus(b.at)
				square := d.dot(d) + 1
				pull := 0.001 / (square * math.Sqrt(square))
				a.speed = a.speed.minus(d.times(b.mass * pull))
				b.speed = b.speed.plus(d.times(a.mass * pull))
			}
		}
		for i := range bodies {
			bodies[i].at = bodies[i].at.plus(bodies[i].speed.times(0.001))
		}
	}
	fmt.Printf("%.6f\n", bodies[0].at.dot(bodies[7].at))
}
