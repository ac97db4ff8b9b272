package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A language says how to run source files. In build and run:
//
//	$tool     is the first of tools that is on PATH
//	$main     is the file where the program starts, and $sources are all of its files
//	$program  is what build makes, in the folder $dir
//	$mb       is the memory limit, and $stackKB most of it
type language struct {
	code       string // as the Kattis format names it
	endings    string
	tools      []string // none for puzzlelab itself
	build, run string
	locate     string // a program that makes the tool print its real path
}

func languages() []language {
	// What is on PATH as Python is often a launcher, which would add its own time to every run.
	const locate = "import sys; print(sys.executable)"
	python3 := []string{"python3", "python"}
	if runtime.GOOS == "windows" { // where python3 may only open the Store
		python3 = []string{"py", "python"}
	}
	return []language{
		{code: "go", endings: ".go", build: "$tool check $main", run: "$tool run $main"},
		{code: "cpp", endings: ".cpp .cc .cxx .c++", tools: []string{"g++", "clang++"}, build: "$tool -O2 -o $program -x c++ $sources", run: "$program"},
		{code: "c", endings: ".c", tools: []string{"gcc", "clang"}, build: "$tool -O2 -o $program -x c $sources -lm", run: "$program"},
		{code: "pascal", endings: ".pas", tools: []string{"fpc"}, build: "$tool -O2 -FU$dir -o$program $main", run: "$program"},
		{code: "rust", endings: ".rs", tools: []string{"rustc"}, build: "$tool -O --edition 2021 --crate-name solution -o $program $main", run: "$program"},
		{code: "python3", endings: ".py .py3", tools: python3, run: "$tool -B $main", locate: locate},
		{code: "python2", endings: ".py2", tools: []string{"python2"}, run: "$tool -B $main", locate: locate},
		{code: "java", endings: ".java", tools: []string{"javac"}, build: "$tool -encoding UTF-8 -d $dir $sources",
			run: "java -XX:+UseSerialGC -XX:-UsePerfData -Xss${stackKB}k -Xmx${mb}m -cp $dir"},
		{code: "javascript", endings: ".js", tools: []string{"node"}, run: "$tool --stack-size=$stackKB $main"},
		{code: "php", endings: ".php", tools: []string{"php"}, run: "$tool -d memory_limit=-1 $main"},
		{code: "bash", tools: []string{"bash"}, run: "$tool $main"}, // only in a package: elsewhere a script names its own shell
		{code: "ruby", endings: ".rb", tools: []string{"ruby"}, run: "$tool $main"},
	}
}

// The other ways to run Go.
var (
	compiledGo = language{code: "go", tools: []string{"go"}, build: "$tool build -buildvcs=false -o $program $sources", run: "$program"}
	goNotebook = language{code: "go", build: "$tool run-main --check $main", run: "$tool run-main $main"}
)

// languageOf returns the language that a file's ending stands for.
func languageOf(path string) (language, bool) {
	ending := strings.ToLower(filepath.Ext(path))
	for _, l := range languages() {
		if slices.Contains(strings.Fields(l.endings), ending) {
			return l, true
		}
	}
	return language{}, false
}

func languageNamed(code string) (language, bool) {
	for _, l := range languages() {
		if l.code == code {
			return l, true
		}
	}
	return language{}, false
}

// dialect returns the language of a program of a package, in which ".C" means
// C++ and a first line may ask for Python 2.
func (l language) dialect(main string) language {
	if filepath.Ext(main) == ".C" {
		l, _ = languageNamed("cpp")
	}
	if l.code == "python3" {
		text, _ := os.ReadFile(main) // running it reports a file that cannot be read
		if regexp.MustCompile(`\A#!.*python2`).Match(text) {
			l, _ = languageNamed("python2")
		}
	}
	return l
}

// errCannotRun marks a program that this machine has no means to run, which
// says nothing about the program.
var errCannotRun = errors.New("cannot run")

func (l language) tool(ctx context.Context) (string, error) {
	if l.tools == nil {
		return os.Executable()
	}
	for _, name := range l.tools {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if l.locate == "" {
			return path, nil
		}
		// A launcher that fails has no such version installed.
		limited, cancel := context.WithTimeout(ctx, time.Minute)
		out, err := exec.CommandContext(limited, path, "-c", l.locate).Output()
		cancel()
		if actual, lookErr := exec.LookPath(strings.TrimSpace(string(out))); lookErr == nil {
			return actual, nil
		} else if err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no %s is on PATH", strings.Join(l.tools, " or "))
}
