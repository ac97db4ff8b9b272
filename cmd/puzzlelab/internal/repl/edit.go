package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/session"
	"puzzlelab/puzzles/textfile"
	"puzzlelab/stdlib/display"
)

func (p *Prompt) editCommand() session.Command {
	return session.Command{
		Name: "edit", Args: "[NAME]",
		Help: "edit the last input, input N, or a declaration in $EDITOR, then run it",
		Run:  p.cmdEdit,
	}
}

func (p *Prompt) cmdEdit(ctx context.Context, arg string, _ session.Client) error {
	if !p.interactive && chosenEditor() == "" {
		return errors.New(":edit needs a terminal, or EDITOR set to a program that does not")
	}
	text, err := p.textToEdit(ctx, arg)
	if err != nil {
		return err
	}
	text, err = p.runEditor(text)
	if err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	if p.interactive {
		prompt := fmt.Sprintf("[%d] ", p.session.Next())
		p.screen.prompt(prompt + strings.ReplaceAll(shown(text), "\n", "\n"+continuation(prompt)) + "\n")
	}
	p.enter(text)
	return nil
}

func (p *Prompt) textToEdit(ctx context.Context, arg string) (string, error) {
	history := p.session.History()
	number, err := strconv.Atoi(strings.Trim(arg, "[]"))
	if err != nil && arg != "" {
		return p.session.Source(ctx, arg)
	}
	for i := len(history) - 1; i >= 0; i-- {
		e := history[i]
		if arg == "" && !session.IsCommand(e.Source) || arg != "" && e.Number == number {
			return e.Source, nil
		}
	}
	if arg != "" {
		return "", fmt.Errorf("there is no input %d; :history lists them", number)
	}
	return "", nil
}

// runEditor returns text as the user's editor leaves it.
func (p *Prompt) runEditor(text string) (string, error) {
	f, err := os.CreateTemp("", "puzzlelab-*.go")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(f.Name()) }() // the system clears its temporary files too
	if text != "" {
		_, err = f.WriteString(text + "\n")
	}
	if err := errors.Join(err, f.Close()); err != nil {
		return "", err
	}
	editor, cmd := editorCommand(f.Name())
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if p.interactive {
		cmd.Stdin = os.Stdin
	}
	takeBack := p.console.handOver()
	err = cmd.Run()
	takeBack()
	if err != nil {
		return "", fmt.Errorf("the editor %s failed (%w), so nothing was run; EDITOR chooses another", display.Inert(editor), err)
	}
	edited, err := textfile.ReadFile(f.Name())
	return string(edited), err
}

func chosenEditor() string {
	return cmp.Or(strings.TrimSpace(os.Getenv("EDITOR")), strings.TrimSpace(os.Getenv("VISUAL")))
}

// editorCommand returns the user's editor, which may come with flags and quotes
// as it does for git, and the command that opens path in it.
func editorCommand(path string) (string, *exec.Cmd) {
	editor := chosenEditor()
	if _, err := exec.LookPath(editor); err == nil {
		return editor, exec.Command(editor, path)
	}
	if runtime.GOOS == "windows" {
		words := append(strings.Fields(cmp.Or(editor, "notepad")), path)
		return words[0], exec.Command(words[0], words[1:]...)
	}
	if _, err := exec.LookPath("nano"); err == nil {
		editor = cmp.Or(editor, "nano")
	}
	editor = cmp.Or(editor, "vi")
	return editor, exec.Command("/bin/sh", "-c", editor+` "$1"`, "sh", path)
}
