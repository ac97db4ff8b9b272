package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// toy returns a release of a module that is quick to build.
func toy(t *testing.T) release {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	root := t.TempDir()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":                "module toy\ngo 1.26\nrequire example.com/dep v1.0.0\nreplace example.com/dep => ./dep\n",
		"cmd/puzzlelab/main.go": "package main\nimport _ \"example.com/dep\"\nvar releaseVersion string\nfunc main() { print(releaseVersion) }\n",
		"dep/go.mod":            "module example.com/dep\n",
		"dep/dep.go":            "package dep\n",
		"dep/COPYING":           "the terms of dep",
		"README.md":             "read me",
		"docs/page.md":          "a page",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return describe(root, "v1.2.3")
}

func unpack(name string, data []byte) fs.FS {
	if strings.HasSuffix(name, ".zip") {
		return must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	}
	files := fstest.MapFS{}
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data))))
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		files[header.Name] = &fstest.MapFile{Data: must(io.ReadAll(archive)), Mode: header.FileInfo().Mode()}
	}
	return files
}

func TestArchiveOfThisSystem(t *testing.T) {
	r, dist := toy(t), t.TempDir()
	host := runtime.GOOS + "/" + runtime.GOARCH
	if err := r.publish(dist, []string{host}, io.Discard); err != nil {
		t.Fatal(err)
	}
	name, data, err := r.archive(target(host))
	if err != nil {
		t.Fatal(err)
	}
	// The sum is that of a second build, so the build is also reproducible.
	if got, want := string(must(os.ReadFile(filepath.Join(dist, "SHA256SUMS")))), fmt.Sprintf("%x  %s\n", sha256.Sum256(data), name); got != want {
		t.Errorf("SHA256SUMS holds %q, want %q", got, want)
	}
	dir := t.TempDir()
	files := must(fs.Sub(unpack(name, must(os.ReadFile(filepath.Join(dist, name)))), "puzzlelab_v1.2.3_"+runtime.GOOS+"_"+runtime.GOARCH))
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(filepath.Join(dir, "puzzlelab")).CombinedOutput(); string(out) != "v1.2.3" {
		t.Errorf("the program printed %q, error %v", out, err)
	}
	for _, want := range [][2]string{
		{"README.md", "read me"},
		{"docs/page.md", "a page"},
		{"THIRD-PARTY-NOTICES.txt", "the terms of dep"},
		{"THIRD-PARTY-NOTICES.txt", "The Go Authors"},
	} {
		if !bytes.Contains(must(fs.ReadFile(files, want[0])), []byte(want[1])) {
			t.Errorf("%s lacks %q", want[0], want[1])
		}
	}
}

func TestZip(t *testing.T) {
	var packed bytes.Buffer
	if err := toy(t).packZip(&packed, []member{{"a/b.exe", 0o755, []byte("MZ")}}); err != nil {
		t.Fatal(err)
	}
	if got := must(fs.ReadFile(unpack(".zip", packed.Bytes()), "a/b.exe")); string(got) != "MZ" {
		t.Errorf("read back %q", got)
	}
}

func TestRefusals(t *testing.T) {
	r := toy(t)
	refused := func(r release, target, want string) {
		t.Helper()
		if err := r.publish(t.TempDir(), []string{target}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refused(r, "plan9/386", "unknown target")
	refused(describe(r.root, "../v1 -X"), "linux/amd64", "cannot be part of a file name")
	refused(describe(t.TempDir(), "v1"), "linux/amd64", "root of the module")
	if err := os.Remove(filepath.Join(r.root, "dep", "COPYING")); err != nil {
		t.Fatal(err)
	}
	refused(r, "linux/amd64", "no licence file for example.com/dep")
}
