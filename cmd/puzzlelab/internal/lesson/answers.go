package lesson

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/session"
)

// answerCommands returns :hint and :solution. They show code and never run it,
// so an exercise passes only by what the student has typed.
func (p *Player) answerCommands() []session.Command {
	command := func(name, help string, pick func(e *exercise, number int) (title, code string, err error)) session.Command {
		return session.Command{
			Name: name, Args: "[LESSON] [N]", Help: help, Complete: Names,
			Run: func(_ context.Context, args string, c session.Client) error {
				e, number, err := p.find(name, args)
				if err != nil {
					return err
				}
				title, code, err := pick(e, number)
				if err != nil {
					return err
				}
				// With no bar before it, the code can be copied.
				stdout, _ := c.Writers()
				_, err = io.WriteString(stdout, faint(title+":", c.Display)+"\n"+painted(code, "", c.Display))
				return err
			},
		}
	}
	return []session.Command{
		command("hint", "show a hint for the lesson's exercise, or for exercise N", nextHint),
		command("solution", "show a solution of the lesson's exercise, or of exercise N", solution),
	}
}

func nextHint(e *exercise, number int) (title, code string, err error) {
	if e.hints == nil {
		return "", "", fmt.Errorf("exercise %d has no hint", number)
	}
	i := e.hintsShown % len(e.hints)
	e.hintsShown++
	title = fmt.Sprint("A hint for exercise ", number)
	if len(e.hints) > 1 {
		title = fmt.Sprintf("Hint %d of %d for exercise %d", i+1, len(e.hints), number)
	}
	return title, e.hints[i], nil
}

func solution(e *exercise, number int) (title, code string, err error) {
	if e.solutions == nil {
		return "", "", fmt.Errorf("exercise %d has no solution", number)
	}
	return fmt.Sprintf("A solution of exercise %d, which has not been run", number), strings.Join(e.solutions, "\n\n"), nil
}

// find returns the exercise that a command's arguments name, and its number.
func (p *Player) find(command, args string) (*exercise, int, error) {
	name, number, given := args, p.reached, false
	cut := strings.LastIndexAny(args, " \t") + 1
	if n, err := strconv.Atoi(args[cut:]); err == nil {
		name, number, given = strings.TrimSpace(args[:cut]), n, true
	}
	exercises, err := p.exercisesIn(strings.Trim(name, `"`))
	switch {
	case err != nil:
		return nil, 0, err
	case name == "" && p.name == "":
		return nil, 0, fmt.Errorf("no lesson is being played: name one and an exercise, as in :%s %s 1", command, first)
	case len(exercises) == 0:
		return nil, 0, errors.New("the lesson has no exercises")
	case !given && len(exercises) == 1:
		number = 1
	case !given && (number == 0 || name != "" && name != p.name):
		return nil, 0, fmt.Errorf("say which exercise, from 1 to %d, as in %s 1", len(exercises), strings.TrimSpace(":"+command+" "+name))
	case number < 1 || number > len(exercises):
		return nil, 0, fmt.Errorf("there is no exercise %d: the lesson has %d", number, len(exercises))
	}
	return exercises[number-1], number, nil
}

// exercisesIn returns the exercises of the named lesson, or with no name those
// of the latest one played. It keeps them, since they count the hints shown.
func (p *Player) exercisesIn(name string) ([]*exercise, error) {
	if name == "" || name == p.name {
		return p.exercises, nil
	}
	if name != p.asked {
		n, err := Open(name)
		if err != nil {
			return nil, err
		}
		p.asked, p.askedExercises = name, exercisesOf(n)
	}
	return p.askedExercises, nil
}
