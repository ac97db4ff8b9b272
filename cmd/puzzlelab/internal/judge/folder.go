package judge

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"puzzlelab/cmd/puzzlelab/internal/paths"
)

// IsOneProgram reports whether the source files directly in a folder are one
// program, and not a program each. It need not compile.
func IsOneProgram(dir string) bool {
	byLanguage := map[string][]string{}
	for _, file := range filesIn(dir) {
		if l, ok := languageOf(file); ok && (l.code != "go" || isGoSource(file)) {
			byLanguage[l.code] = append(byLanguage[l.code], file)
		}
	}
	if files := byLanguage["go"]; files != nil {
		return (len(files) > 1 || paths.Exists(filepath.Join(dir, "go.mod"))) && isMainPackage(files)
	}
	for code, files := range byLanguage {
		switch {
		case len(byLanguage) > 1 || len(files) == 1:
		case code == "c" || code == "cpp" || code == "java":
			return countFiles(files, regexp.MustCompile(`\bmain\s*\(`).MatchString) == 1
		case code == "python3" || code == "rust":
			return areMainAndModules(files)
		}
	}
	return false
}

// isMainPackage reports whether Go files are all of package main, and just one
// of them has the function main.
func isMainPackage(files []string) bool {
	for _, path := range files {
		if file := parseGo(path); file == nil || file.Name.Name != "main" {
			return false
		}
	}
	return countFiles(files, definesMain) == 1
}

// areMainAndModules reports whether one of the files is named main, and each of
// the others is imported by some file.
func areMainAndModules(files []string) bool {
	mains := 0
	for _, file := range files {
		stem := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		imports := regexp.MustCompile(`(?m)^\s*(import|from|mod|pub mod)\b.*\b` + regexp.QuoteMeta(strings.ToValidUTF8(stem, "")) + `\b`)
		switch {
		case stem == "main" || stem == "__main__":
			mains++
		case stem != "__init__" && countFiles(files, imports.MatchString) == 0:
			return false
		}
	}
	return mains == 1
}

// countFiles returns how many of the files have a text that passes a test.
func countFiles(files []string, test func(text string) bool) (n int) {
	for _, file := range files {
		if text, err := readText(file); err == nil && test(text) {
			n++
		}
	}
	return n
}

// solutionsBeside returns the files in and below the folder of one program that
// could be solutions of their own, as paths from that folder.
func solutionsBeside(dir string, own language) (names []string) {
	for _, file := range filesBelow(dir) {
		name, _ := filepath.Rel(dir, file) // it is below dir
		if slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), isLitter) {
			continue
		}
		l, isSource := languageOf(file)
		otherMain := l.code == "go" && filepath.Dir(name) != "." && countFiles([]string{file}, definesMain) == 1
		if isSource && l.code != own.code || otherMain || !isSource && isMainNotebook(file) {
			names = append(names, name)
		}
	}
	return names
}

// SourceFiles returns the paths, with each program's folder replaced by its source files.
func SourceFiles(paths []string) (files []string) {
	for _, path := range paths {
		if !IsOneProgram(path) {
			files = append(files, path)
			continue
		}
		for _, file := range filesBelow(path) {
			if _, ok := languageOf(file); ok {
				files = append(files, file)
			}
		}
	}
	return files
}
