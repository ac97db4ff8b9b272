package judge

import (
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"puzzlelab/stdlib/display"
)

// lineWidth is where a solution's own text is cut short.
const lineWidth = 100

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`)

// oneLine is display.Inert for a cell of a table, where line breaks and tabs
// must be escaped too.
func oneLine(s string) string { return display.Inert(lineBreaks.Replace(s)) }

func clip(line string) string {
	line = line[:min(len(line), 8*lineWidth)]
	return runewidth.Truncate(oneLine(strings.ReplaceAll(strings.TrimRight(line, "\r"), "\t", "    ")), lineWidth, "...")
}

// excerpt returns at most n printable lines of a text: its first and its last.
func excerpt(text string, n int) []string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > n {
		gap := fmt.Sprintf("... %d more lines", len(lines)-n+1)
		lines = slices.Concat(lines[:n/2], []string{gap}, lines[len(lines)-(n-1)/2:])
	}
	for i, line := range lines {
		lines[i] = clip(line)
	}
	return lines
}

// withCause adds to what happened the line of stderr that best says why.
func withCause(what, stderr string) string {
	stderr = strings.TrimSpace(stderr)
	if stderr == "" {
		return what
	}
	cause := stderr[strings.LastIndexByte(stderr, '\n')+1:]
	// Python ends with the cause. Go, Java and compilers begin with it.
	if !strings.Contains(stderr, "Traceback (most recent call last)") {
		if line := regexp.MustCompile(`(?m)^(panic: |Exception in|.*([Ee]rror|Fatal): |.*\.go:\d+:\d+: ).*`).FindString(stderr); line != "" {
			cause = line
		}
	}
	return what + ": " + clip(strings.TrimSpace(cause))
}

// List returns a few names, and a count of the rest.
func List(names []string) string {
	const shown = 4
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", List(names[:shown]), len(names)-shown)
	}
	return oneLine(strings.Join(names, ", "))
}

func formatTime(d time.Duration) string {
	if d == 0 {
		return "-"
	}
	return fmt.Sprintf("%d ms", milliseconds(d))
}

// milliseconds rounds up, so that no run is said to take no time.
func milliseconds(d time.Duration) int64 { return (d + time.Millisecond - 1).Milliseconds() }

// roundPoints drops the error that adding fractions leaves.
func roundPoints(points float64) float64 { return math.Round(points*1e6) / 1e6 }

func formatPoints(points float64) string {
	return strconv.FormatFloat(roundPoints(points), 'f', -1, 64)
}

// outOf returns points as in "30 of 100", or alone if there is no most.
func outOf(points, most float64) string {
	if math.IsInf(most, 0) || math.IsNaN(most) {
		return formatPoints(points)
	}
	return formatPoints(points) + " of " + formatPoints(most)
}

func formatMemory(bytes int64) string {
	if bytes == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}

// CommandLine returns words as the user would type them in this system's shell.
func CommandLine(words ...string) string {
	plain, quote := regexp.MustCompile(`^[\w+=:,./-]+$`), `'\''`
	if runtime.GOOS == "windows" { // PowerShell
		plain, quote = regexp.MustCompile(`^[\w+=:./\\-]+$`), `''`
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plain.MatchString(word):
			quoted[i] = word
		case oneLine(word) != word && runtime.GOOS != "windows":
			quoted[i] = "$'" + oneLine(strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(word)) + "'"
		default:
			quoted[i] = "'" + oneLine(strings.ReplaceAll(word, "'", quote)) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
