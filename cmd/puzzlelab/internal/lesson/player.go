package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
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

	// Of the latest lesson played:
	name      string
	exercises []*exercise
	reached   int // the number of the latest exercise shown, or 0

	// Of the latest other lesson that :hint or :solution named:
	asked          string
	askedExercises []*exercise
}

// Play plays the lesson of that name until it ends, the student leaves or ctx
// ends. A step that fails does not stop it. It reports whether it got to the end.
func (p *Player) Play(ctx context.Context, name string, n *notebook.Notebook) (finished bool, err error) {
	if p.playing {
		return false, errors.New("a lesson is being played: leave it first, with Ctrl-D")
	}
	p.playing, p.err = true, nil
	defer func() { p.playing = false }()
	p.name, p.exercises, p.reached = name, exercisesOf(n), 0
	step, steps := 0, len(slices.DeleteFunc(slices.Clone(n.Cells), func(c notebook.Cell) bool { return !isStep(c) }))
	for i, c := range n.Cells {
		if c.Kind == notebook.Prose {
			p.paragraph(prose.Render(c.Source, prose.Options{Options: p.Display()}))
		}
		if !isStep(c) {
			continue
		}
		step++
		for p.reached < len(p.exercises) && p.exercises[p.reached].first <= i {
			p.reached++
		}
		p.showStep(c.Source, step, steps)
		if !p.wait() || !p.run(ctx, session.Cell{Source: c.Source, Name: c.File, Line: c.Line, ForGonb: c.ForGonb}) {
			return false, p.err
		}
		if p.reached > 0 && p.exercises[p.reached-1].last == i && !p.leaveTime() {
			return false, p.err
		}
	}
	if cell := summary(n, p.exercises); cell != "" && !p.run(ctx, session.Cell{Source: cell, Name: "exercises", Line: 1, Unlisted: true, Silent: true}) {
		return false, p.err
	}
	return true, p.err
}

// wait returns true when the student asks to go on, and false if they leave.
func (p *Player) wait() bool { return p.err == nil && (p.Pause == nil || p.Pause() == nil) }

// run runs a cell, and reports whether the lesson goes on.
func (p *Player) run(ctx context.Context, cell session.Cell) bool {
	if p.Run(cell).Quit || ctx.Err() != nil {
		return false
	}
	p.write("\n")
	return true
}

// leaveTime waits while the student works on the exercise that has just run, if
// it has a hint or a solution, and reports whether the lesson goes on.
func (p *Player) leaveTime() bool {
	e := p.exercises[p.reached-1]
	var help []string
	if e.hints != nil {
		help = append(help, ":hint")
	}
	if e.solutions != nil {
		help = append(help, ":solution")
	}
	if help == nil {
		return true
	}
	if p.Keyboard {
		text := fmt.Sprintf("Exercise %d: type your answer, or open a function with :edit NAME.\nFor help, type %s. Enter goes on.", p.reached, strings.Join(help, " or "))
		p.write(faint(text, p.Display()) + "\n")
	}
	return p.wait()
}

// showStep sets code off from prose and output with a bar, which needs no colour.
func (p *Player) showStep(source string, step, steps int) {
	o, foot := p.Display(), "└"
	if p.Keyboard && step == 1 {
		foot += " Enter runs it. You can type your own Go first; Ctrl-D leaves the lesson.\n  Tab completes names, and Ctrl-C stops a loop without losing your work."
	} else if p.Keyboard {
		foot += " Enter runs it"
	}
	p.write(faint(fmt.Sprintf("┌ step %d of %d", step, steps), o) + "\n" + painted(source, faint("│", o)+" ", o) + faint(foot, o) + "\n")
}

func faint(text string, o display.Options) string { return prose.Faint.Paint(text, o.Color) }

// painted returns lines of code, each after a margin.
func painted(code, margin string, o display.Options) string {
	var b strings.Builder
	for line := range strings.SplitSeq(prose.ExpandTabs(display.Inert(code)), "\n") {
		b.WriteString(strings.TrimRight(margin+prose.Code.Paint(line, o.Color), " ") + "\n")
	}
	return b.String()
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

// Commands returns :lesson, :hint and :solution.
func (p *Player) Commands() []session.Command { return append(p.answerCommands(), p.lessonCommand()) }

func (p *Player) lessonCommand() session.Command {
	return session.Command{
		Name: "lesson", Args: "[NAME]", Help: "list the lessons, or play one or a Markdown file", Complete: Names,
		Run: func(ctx context.Context, name string, _ session.Client) error {
			if name == "" {
				return List(p.Out)
			}
			name = strings.Trim(name, `"`)
			n, err := Open(name)
			if err != nil {
				return err
			}
			if warning := n.Warning(); warning != nil {
				p.paragraph(display.Inert(warning.Error()))
			}
			finished, err := p.Play(ctx, name, n)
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

// InCell returns the commands for a front end with no prompt. Its :lesson plays
// the whole lesson into the output of the cell that asked, with run.
func InCell(run func(context.Context, session.Cell, session.Client) session.Result) []session.Command {
	p := new(Player)
	command := p.lessonCommand()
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
		if err := p.lessonCommand().Run(ctx, name, c); err != nil || failure == nil {
			return err
		}
		return failure
	}
	return append(p.answerCommands(), command)
}
