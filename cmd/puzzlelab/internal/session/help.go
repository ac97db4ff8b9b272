package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"puzzlelab/cmd/puzzlelab/internal/engine/assist"
	"puzzlelab/cmd/puzzlelab/internal/session/wire"
	"puzzlelab/docs"
	"puzzlelab/stdlib/display"
)

const introduction = `Type Go: statements, declarations, or an expression to see its value, which is
kept as it. Packages need no import: try connect4.Sample(2), or :doc rama.

`

// cmdHelp lists the commands, or explains its argument: a page of the manual, a
// command, or else a name of Go.
func (s *Session) cmdHelp(ctx context.Context, topic string, c Client) error {
	if topic == "" {
		c.print(introduction + listCommands(append(slices.Clip(s.commands), s.shellCommand())) + "\n:help TOPIC shows a page of the manual:\n" + listTopics())
		return nil
	}
	if page, err := docs.Page(topic, c.Display); err == nil {
		c.print(page)
		return nil
	}
	if command, err := s.command(strings.TrimPrefix(topic, ":")); err == nil {
		c.print(listCommands([]Command{command}))
		return nil
	}
	err := s.question(wire.Doc)(ctx, topic, c)
	if err == nil || strings.Contains(topic, ".") {
		return err
	}
	if near := assist.Nearest(topic, s.helpTopics()); near != "" {
		return fmt.Errorf("there is no help on %s; did you mean :help %s?", display.Inert(topic), near)
	}
	return fmt.Errorf("%s\nthe pages of the manual are:\n%s", err.Error(), listTopics())
}

// helpTopics returns what Tab offers after :help.
func (s *Session) helpTopics() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(docs.Names(), s.commandNames()...))))
}

func listCommands(commands []Command) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	// Writing to a strings.Builder cannot fail.
	for _, command := range commands {
		_, _ = fmt.Fprintf(w, "%s\t%s\n", command.usage(), command.Help)
	}
	_ = w.Flush()
	return b.String()
}

func listTopics() string {
	var lines []string
	for row := range slices.Chunk(docs.Names(), 6) {
		lines = append(lines, "  "+strings.Join(row, ", "))
	}
	return strings.Join(lines, ",\n")
}
