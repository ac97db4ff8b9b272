// Package rama simulates Rama, the worm: a school task from Romania.
//
// A worm of length 1 lies on a board with obstacles and follows a list of
// moves. Each move is a direction and a distance, and ends on an item of food,
// which makes the worm one cell longer. Its body is always the last cells that
// its head has passed through. The game ends when the worm has eaten
// everything, reaches an obstacle, leaves the board or bites itself. The task
// is to tell its length, head and tail at that moment.
//
// The input is the numbers of rows and columns; the start; the number of
// obstacles and their cells; and the number of moves and the moves. A cell is a
// row and a column, counted from 1 at the top left. The directions are 1 north,
// 2 south, 3 west and 4 east.
//
//	w, err := rama.Load("examples/rama/sample-1.in")
//	res, err := rama.Simulate(w)
//	fmt.Println(res.Length, res.Head, res.Tail, res.Ending)
//
// The statement comes with part of a Pascal solution that plays by other rules.
// [Standard] and [Pascal] are the two settings of [Rules], which has more
// variants besides. [Start] lets a program steer the worm itself.
package rama
