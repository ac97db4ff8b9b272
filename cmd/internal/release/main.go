// Release builds the archives that users download: one for each system, with
// the manual and the licence notices, and a file of their checksums. Run it
// from the root of the module:
//
//	go run ./cmd/internal/release [-o dist] [-version v1.2.3] [-targets linux/amd64,...]
//
// The same sources and toolchain give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlelab/puzzles/atomicfile"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// A release is one version of the program.
type release struct {
	root    string // the module's folder
	pkg     string // the main package
	version string
	date    time.Time // given to every file in the archives
}

// A target is a system to build for, such as "linux/amd64".
type target string

func (t target) windows() bool { return strings.HasPrefix(string(t), "windows/") }

func (t target) env() []string {
	goos, goarch, _ := strings.Cut(string(t), "/")
	return []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch}
}

func main() {
	out := flag.String("o", "dist", "write to this `folder`")
	version := flag.String("version", "", "name the release (default: what git describe says)")
	targets := flag.String("targets", allTargets, "build for these `systems`")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	r := describe(".", *version)
	if err := r.publish(*out, strings.Split(*targets, ","), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// describe takes the version and the date from git, if root is a clone.
func describe(root, version string) release {
	// A zip file has no earlier date than this.
	r := release{root: root, pkg: "./cmd/puzzlelab", version: version, date: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if r.version == "" {
		r.version = "devel"
		if described, err := r.output(nil, "git", "describe", "--tags", "--always", "--dirty"); err == nil {
			r.version = described
		}
	}
	if stamp, err := r.output(nil, "git", "log", "-1", "--format=%ct"); err == nil {
		if seconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
			r.date = time.Unix(seconds, 0).UTC()
		}
	}
	return r
}

// publish writes the archives and SHA256SUMS to dir, and lists them on log.
func (r release) publish(dir string, targets []string, log io.Writer) error {
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(r.version) {
		return fmt.Errorf("version %q cannot be part of a file name; write it like v1.2.3", r.version)
	}
	for _, t := range targets {
		if !slices.Contains(strings.Split(allTargets, ","), t) {
			return fmt.Errorf("unknown target %q: choose from %s", t, allTargets)
		}
	}
	if _, err := os.Stat(filepath.Join(r.root, r.pkg)); err != nil {
		return errors.New("run this from the root of the module")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	write := func(name string, data []byte) error {
		path := filepath.Join(dir, name)
		if err := atomicfile.WriteFile(path, data); err != nil {
			return err
		}
		_, err := fmt.Fprintln(log, path)
		return err
	}
	var sums []byte
	for _, t := range targets {
		name, data, err := r.archive(target(t))
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		if err := write(name, data); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return write("SHA256SUMS", sums)
}

// build returns the program for a target.
func (r release) build(t target) (program []byte, err error) {
	dir, err := os.MkdirTemp("", "puzzlelab-release-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "program")
	if _, err := r.output(t.env(), "go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w -X main.releaseVersion="+r.version, "-o", path, r.pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// output runs a tool in the module's folder and returns what it prints.
func (r release) output(env []string, tool string, args ...string) (string, error) {
	cmd := exec.Command(tool, args...)
	cmd.Dir = r.root
	cmd.Env = append(cmd.Environ(), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", tool, args[0], err, stderr.Bytes())
	}
	return strings.TrimSpace(string(out)), nil
}
