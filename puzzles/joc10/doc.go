// Package joc10 simulates Joc10, the race for the treasure: a task by Adriana
// Simulescu from the Romanian National Olympiad in Informatics of 2009.
//
// Each of n players has a row of m rooms to themselves, and each room holds a
// code. Code 9999 is a treasure and 0 is a trap. Any other code c keeps the
// player waiting for c%10 penalty stages and then sends them to room c/10.
// Everyone enters room 1 in stage 1. A trap eliminates its player, and the game
// stops after the first stage in which someone finds a treasure. The task is to
// tell the winner, the treasure's room, the stage, and how many players were
// eliminated by then.
//
// The input is n and m, and then the n rows of codes.
//
//	g, err := joc10.Load("examples/joc10/sample-1.in")
//	res, err := joc10.Simulate(g)
//	fmt.Println(res.Winner, res.Room, res.Stage, res.Eliminated)
//
// The players never meet, so [Simulate] follows each one alone from room to
// room, and stops at the first room that it sees twice. [Rules] has the variants.
package joc10
