package connect4

import (
	"context"
	"strconv"
)

// Score returns what the position is worth to the player whose turn it is, if
// both play perfectly: positive for a win, 0 for a draw, negative for a loss.
//
// The sooner the end, the larger the number. A win with the winner's last
// possible disc is 1, with the one before that 2, and so on. In a game on the
// standard board, that is 22 minus the discs that the winner will have played.
//
// See [Analyzer] for the boards that it takes, and for settings.
func Score(b Board) (int, error) { return new(Analyzer).Score(b) }

// ScoreContext is like [Score], but stops with an error when ctx is cancelled.
func ScoreContext(ctx context.Context, b Board) (int, error) {
	return new(Analyzer).ScoreContext(ctx, b)
}

// Score is like the function [Score], with a's settings and memory.
func (a *Analyzer) Score(b Board) (int, error) { return a.ScoreContext(context.Background(), b) }

// ScoreContext is like [Analyzer.Score], but stops with an error when ctx is cancelled.
func (a *Analyzer) ScoreContext(ctx context.Context, b Board) (int, error) {
	return ask(a, b, func(q *inquiry) (int, error) { return q.score(ctx) })
}

// An Outcome is how a game ends for the player whose turn it is. It is the sign
// of the score.
type Outcome int

// The three outcomes.
const (
	Loss Outcome = -1 // the opponent can force a win
	Draw Outcome = 0  // neither player can force a win
	Win  Outcome = 1  // the player to move can force a win
)

// String returns "win", "draw" or "loss".
func (o Outcome) String() string {
	switch o {
	case Loss:
		return "loss"
	case Draw:
		return "draw"
	case Win:
		return "win"
	}
	return "Outcome(" + strconv.Itoa(int(o)) + ")"
}

// Predict says whether the player whose turn it is wins, draws or loses if both
// play perfectly. It is quicker than [Score], because it does not ask how soon.
func Predict(b Board) (Outcome, error) { return new(Analyzer).Predict(b) }

// PredictContext is like [Predict], but stops with an error when ctx is cancelled.
func PredictContext(ctx context.Context, b Board) (Outcome, error) {
	return new(Analyzer).PredictContext(ctx, b)
}

// Predict is like the function [Predict], with a's settings and memory.
func (a *Analyzer) Predict(b Board) (Outcome, error) {
	return a.PredictContext(context.Background(), b)
}

// PredictContext is like [Analyzer.Predict], but stops with an error when ctx is cancelled.
func (a *Analyzer) PredictContext(ctx context.Context, b Board) (Outcome, error) {
	return ask(a, b, func(q *inquiry) (Outcome, error) {
		sign, err := q.Sign(ctx, q.position)
		return Outcome(sign), err
	})
}
