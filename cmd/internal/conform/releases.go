package main

// Expected outputs are those of the release that scripts get, stdlib.GoVersion.
// A later release excuses a program in two ways:
//
//   - If it has built puzzlelab, its library may print something else. The program
//     is then compiled with that release, and must print the same there.
//   - If the program comes from its GOROOT, the program may use what it added, and
//     must then be refused for that reason.

import (
	"debug/buildinfo"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"puzzlelab/stdlib"
)

// releaseOf returns the release of Go that built a command.
func releaseOf(command string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", err
	}
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return "", err
	}
	return info.GoVersion, nil
}

func isNewer(release string) bool {
	return version.Compare(version.Lang(release), stdlib.GoVersion) > 0
}

func isRefusedAsNew(message string) bool {
	return strings.Contains(message, ", which is new in "+stdlib.NewerRelease)
}

// compareWithCompiled judges a program that has finished with an unexpected output.
func (r runner) compareWithCompiled(dir string, p program, output string) result {
	const different = "finished with different output"
	if p.cells || !isNewer(r.builtBy) {
		return result{wrong, different}
	}
	compiled, err := r.runCompiled(dir, p)
	switch {
	case err != nil:
		return result{wrong, fmt.Sprintf("%s, and under %s: %v", different, r.builtBy, err)}
	case normal(compiled, p.unordered) != normal(output, p.unordered):
		return result{wrong, different + " from the compiled program's too"}
	}
	return result{asCompiled, "differs in the same way when " + r.builtBy + " compiles it"}
}

// runCompiled compiles dir/main.go with the release that built puzzlelab, and
// runs it. The go line gives it the same default GODEBUG settings as scripts.
func (r runner) runCompiled(dir string, p program) (string, error) {
	module := "module program\n\ngo " + strings.TrimPrefix(stdlib.GoVersion, "go") + "\n"
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte(module), 0o644); err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "compiled.exe")
	build := exec.Command("go", "build", "-o", binary, "main.go")
	build.Dir, build.Env = dir, append(os.Environ(), "GOTOOLCHAIN="+r.builtBy)
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	stdout, _, err := r.executeCommand(dir, p, binary)
	return stdout, err
}
