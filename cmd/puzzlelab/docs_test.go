//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"puzzlelab/stdlib"
)

const repoRoot = "../.."

func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	paths, _ := filepath.Glob(filepath.Join(repoRoot, "docs", "*.md"))
	for _, path := range append(paths, filepath.Join(repoRoot, "README.md")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, path, string(text))
		})
	}
}

// An example is an input and the output that a page shows for it.
type example struct{ input, output string }

// examplesOf returns what the code blocks of one language hold. An input starts
// with prompt, and "... " continues it.
func examplesOf(page, language, prompt string) []example {
	var list []example
	for _, block := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			if input, ok := strings.CutPrefix(line, prompt); ok || list == nil {
				list = append(list, example{input: input})
			} else if last := &list[len(list)-1]; last.output == "" && strings.HasPrefix(line, "... ") {
				last.input += line[len("... "):]
			} else {
				last.output += line
			}
		}
	}
	return list
}

// expect runs a command and compares its output, in which a line of three dots
// stands for any lines.
func (ex example) expect(t *testing.T, cmd *exec.Cmd, dir string) {
	t.Helper()
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "XDG_STATE_HOME=", "XDG_DATA_HOME=")
	got, _ := cmd.CombinedOutput() // the examples show failures too
	pattern := ""
	for line := range strings.Lines(ex.output) {
		if line == "...\n" {
			pattern += `(?:.*\n)*?`
		} else {
			pattern += regexp.QuoteMeta(strings.TrimRight(line, " \n")) + ` *\n`
		}
	}
	if !regexp.MustCompile(`\A` + pattern + `\z`).Match(got) {
		t.Errorf("%s\ngot:\n%s\nwant:\n%s", ex.input, got, ex.output)
	}
}

// saveFiles writes each code block that a page tells its reader to save.
func saveFiles(t *testing.T, page, dir string) {
	t.Helper()
	for _, file := range regexp.MustCompile("(?s)Save this as `([^`]+)`[^`]*```go\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if err := os.WriteFile(filepath.Join(dir, file[1]), []byte(file[2]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// TestOwnModule follows docs/own-module.md, with the modules that are on this machine.
func TestOwnModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	page, err := os.ReadFile(filepath.Join(repoRoot, "docs", "own-module.md"))
	source, absErr := filepath.Abs(repoRoot)
	if err != nil || absErr != nil {
		t.Fatal(err, absErr)
	}
	dir := t.TempDir()
	saveFiles(t, string(page), dir)
	// Tidying would fetch what the tests of our dependencies import; -mod=mod does the rest of its job.
	steps := regexp.MustCompile("(?s)```sh\n(.*?)```").FindStringSubmatch(string(page))[1]
	steps = strings.NewReplacer("../puzzlelab", `"$SOURCE"`, "go mod tidy", `cp "$SOURCE/go.sum" .`).Replace(steps)
	cmd := limitedCommand(t, "sh", "-ec", steps+"puzzlelab run .")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "SOURCE="+source, "GOFLAGS=-mod=mod", "GOPROXY=off")
	if got, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(got), "\n677\n677\n") {
		t.Errorf("%v:\n%s", err, got)
	}
}

// TestDocExamples runs the console and repl blocks of each page, in a folder that
// has the examples and scripts. The repl blocks of a page are one session.
func TestDocExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	eachPage(t, func(t *testing.T, _, page string) {
		dir := t.TempDir()
		for _, folder := range []string{"examples", "scripts"} {
			if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(repoRoot, folder))); err != nil {
				t.Fatal(err)
			}
		}
		saveFiles(t, page, dir)
		for _, ex := range examplesOf(page, "console", "$ ") {
			ex.expect(t, limitedCommand(t, "sh", "-c", ex.input), dir)
		}
		var session example
		for _, ex := range examplesOf(page, "repl", ">>> ") {
			session.input, session.output = session.input+ex.input, session.output+ex.output
		}
		if session.input != "" {
			cmd := limitedCommand(t, "puzzlelab")
			cmd.Stdin = strings.NewReader(session.input)
			session.expect(t, cmd, dir)
		}
	})
}

func TestDocLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, path, page string) {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(page, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(prose, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestLanguagePageListsPackagesAndRefusals(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(repoRoot, "docs", "language.md"))
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, path := range stdlib.Paths() {
		want = append(want, "`"+strings.TrimPrefix(path, "puzzlelab/")+"`")
	}
	for _, refusal := range stdlib.Refusals() {
		for _, name := range refusal.Names {
			want = append(want, "`"+name+"`")
		}
	}
	for _, text := range want {
		if !strings.Contains(string(page), text) {
			t.Errorf("docs/language.md does not mention %s", text)
		}
	}
}
