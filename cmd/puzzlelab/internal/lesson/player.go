package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/notebook"
	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/stdlib/display"
	"puzzlelab/stdlib/display/prose"
)

// A Stage is where a lesson is played: the prompt, or a cell of a notebook.
type Stage struct {
	Out     io.Writer // for the prose and the code
	Display func() display.Options
	Run     func(session.Cell) session.Result
	// Pause runs what the student types until they ask for the next step, and
	// returns an error if they leave. Nil means that nobody is asked.
	Pause func() error
	// Keyboard says that Pause waits for a person, who should be told the keys.
	Keyboard bool
	// Quitting reports whether that person has asked to leave the prompt too.
	Quitting func() bool
}

// A Player plays lessons on one stage.
type Player struct {
	Stage

	playing bool
	err     error // the first failure to write
}

// Play plays a lesson until it ends, the student leaves or ctx ends. A step that
// fails does not stop it. It reports whether it got to the end.
func (p *Player) Play(ctx context.Context, n *notebook.Notebook) (finished bool, err error) {
	if p.playing {
		return false, errors.New("a lesson is being played: leave it first, with Ctrl-D")
	}
	p.playing, p.err = true, nil
	defer func() { p.playing = false }()
	step, steps := 0, len(n.Code())
	for _, c := range n.Cells {
		if c.Kind == notebook.Prose {
			p.paragraph(prose.Render(c.Source, prose.Options{Options: p.Display()}))
		}
		if c.Kind != notebook.Code {
			continue
		}
		step++
		p.showStep(c.Source, step, steps)
		if p.err != nil || p.Pause != nil && p.Pause() != nil {
			return false, p.err
		}
		if p.Run(session.Cell{Source: c.Source, Name: c.File, Line: c.Line}).Quit || ctx.Err() != nil {
			return false, nil
		}
		p.write("\n")
	}
	return true, p.err
}

// showStep sets code off from prose and output with a bar, which needs no colour.
func (p *Player) showStep(source string, step, steps int) {
	color := p.Display().Color
	var b strings.Builder
	b.WriteString(prose.Faint.Paint(fmt.Sprintf("┌ step %d of %d", step, steps), color) + "\n")
	for line := range strings.SplitSeq(prose.ExpandTabs(display.Inert(source)), "\n") {
		b.WriteString(strings.TrimRight(prose.Faint.Paint("│", color)+" "+prose.Code.Paint(line, color), " ") + "\n")
	}
	foot := "└"
	if p.Keyboard && step == 1 {
		foot += " Enter runs it. You can type your own Go first; Ctrl-D leaves the lesson."
	} else if p.Keyboard {
		foot += " Enter runs it"
	}
	p.write(b.String() + prose.Faint.Paint(foot, color) + "\n")
}

func (p *Player) paragraph(text string) {
	if text != "" {
		p.write(text + "\n\n")
	}
}

func (p *Player) write(text string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.Out, text)
	}
}

// Command returns :lesson.
func (p *Player) Command() session.Command {
	return session.Command{
		Name: "lesson", Args: "[NAME]", Help: "list the lessons, or play one or a Markdown file", Complete: Names,
		Run: func(ctx context.Context, name string, _ session.Client) error {
			if name == "" {
				return List(p.Out)
			}
			n, err := Open(strings.Trim(name, `"`))
			if err != nil {
				return err
			}
			if warning := n.Warning(); warning != nil {
				p.paragraph(display.Inert(warning.Error()))
			}
			finished, err := p.Play(ctx, n)
			if p.Keyboard && err == nil && !p.Quitting() {
				p.Farewell(finished)
			}
			return err
		},
	}
}

// Farewell tells the student that the prompt is now an ordinary one.
func (p *Player) Farewell(finished bool) {
	text := "You have left the lesson."
	if finished {
		text = "The lesson is over."
	}
	p.write(prose.Faint.Paint(text+" What it defined is still here; Ctrl-D quits.", p.Display().Color) + "\n")
}

// InCell returns :lesson for a front end with no prompt. It plays the whole
// lesson into the output of the cell that asked, with run.
func InCell(run func(context.Context, session.Cell, session.Client) session.Result) session.Command {
	p := new(Player)
	command := p.Command()
	command.Run = func(ctx context.Context, name string, c session.Client) error {
		var failure *session.Error
		stdout, _ := c.Writers()
		p.Stage = Stage{
			Out:     stdout,
			Display: func() display.Options { return c.Display },
			Run: func(cell session.Cell) session.Result {
				cell.Unlisted = true
				result := run(ctx, cell, c)
				failure = cmp.Or(failure, result.Err)
				return result
			},
		}
		if err := p.Command().Run(ctx, name, c); err != nil || failure == nil {
			return err
		}
		return failure
	}
	return command
}
