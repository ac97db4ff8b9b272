package rama

import "fmt"

// A pantry is the food of a game. Items are numbered from 0 here.
type pantry struct {
	meals    []int32 // for each item, its place in the order of eating, from 1; 0 if it is still there
	grownFor int     // 1 + the item that the worm has grown for ahead of eating it

	// A move ends on its food, so the cells are needed only for steering and
	// for eating early.
	food     []Cell
	steering bool
	due      int            // when steering: no item before this one is left
	laidOut  index          // when eating early: the cells with food
	itemsAt  map[Cell][]int // and the items on them, until the head comes

	// foundAt has where items were eaten once an obstacle may have put the worm
	// off its written course.
	foundAt map[int]Cell
}

// stock lays out the world's food, or the given food for steering.
func (g *game) stock(food []Cell) {
	g.food, g.steering, g.foundAt = food, food != nil, map[int]Cell{}
	if !g.steering && !g.rules.EatEarly {
		g.meals = make([]int32, len(g.world.moves))
		return
	}
	if !g.steering {
		g.food = g.world.foodOn(g.trail.surface)
	}
	g.meals = make([]int32, len(g.food))
	if g.rules.EatEarly {
		g.laidOut, g.itemsAt = newIndex(g.food), map[Cell][]int{}
		for item, c := range g.food {
			g.itemsAt[c] = append(g.itemsAt[c], item)
		}
	}
}

// feed eats what the head finds in the cell that it has entered.
func (g *game) feed(endOfMove bool) {
	if g.rules.EatEarly {
		for _, item := range g.itemsAt[g.head] {
			g.eat(item)
		}
		delete(g.itemsAt, g.head)
	}
	if g.steering {
		g.eatDue()
	} else if endOfMove {
		g.eat(g.move - 1)
	}
}

// mealSize returns how many items feed would find for a steered worm in a cell.
func (g *game) mealSize(c Cell) (items int) {
	for _, item := range g.itemsAt[c] {
		if !g.gone(item) {
			items++
		}
	}
	if due, ok := g.nextFood(); ok && due == c {
		return max(items, 1)
	}
	return items
}

// nextFood returns the cell of the first item that a steered worm has not eaten.
func (g *game) nextFood() (Cell, bool) {
	for ; g.due < len(g.food); g.due++ {
		if !g.gone(g.due) {
			return g.food[g.due], true
		}
	}
	return Cell{}, false
}

// eatDue eats the next item if it is under the head.
func (g *game) eatDue() bool {
	c, ok := g.nextFood()
	ok = ok && c == g.head && g.err == nil
	if ok {
		g.eat(g.due)
	}
	return ok
}

// settle ends the game if no food is left. A steered worm first eats the food
// that moves of distance 0 would.
func (g *game) settle() {
	for g.steering && !g.over() && g.eatDue() {
	}
	if !g.over() && g.eaten == len(g.meals) {
		g.ending = AteAll
	}
}

func (g *game) gone(item int) bool { return g.meals[item] != 0 }

func (g *game) eat(item int) {
	if g.gone(item) {
		return
	}
	g.growFor(item)
	if g.err == nil {
		g.eaten++
		g.meals[item] = int32(g.eaten)
		g.tell.ate(item + 1)
		if len(g.effects) > 0 && g.tell == nil {
			g.foundAt[item] = g.head
		}
	}
}

// growFor lets the worm grow by an item, unless it has done so already.
func (g *game) growFor(item int) {
	if g.gone(item) || g.grownFor == item+1 || g.err != nil {
		return
	}
	if item == g.move-1 && !g.steering {
		g.grownFor = item + 1
	}
	gain := 1
	if g.rules.Growth != nil {
		gain = g.rules.Growth(g.state(), item+1)
		g.growths = append(g.growths, gain)
	}
	if gain > MaxLength-g.length {
		g.err = fmt.Errorf("rama: growing by %d for food %d would make the worm longer than %d", gain, item+1, MaxLength)
		return
	}
	g.length = max(1, g.length+gain)
}
