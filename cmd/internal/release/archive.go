package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// A member is a file in an archive.
type member struct {
	name string
	mode fs.FileMode
	data []byte
}

// archive returns the name and the contents of a target's archive. Its files
// lie in one folder of the same name.
func (r release) archive(t target) (name string, data []byte, err error) {
	notices, err := r.notices(t)
	if err != nil {
		return "", nil, err
	}
	manual, err := r.manual()
	if err != nil {
		return "", nil, err
	}
	program, err := r.build(t)
	if err != nil {
		return "", nil, err
	}
	exe, ext, pack := "puzzlelab", ".tar.gz", r.packTar
	if t.windows() {
		exe, ext, pack = "puzzlelab.exe", ".zip", r.packZip
	}
	folder := fmt.Sprintf("puzzlelab_%s_%s", r.version, strings.ReplaceAll(string(t), "/", "_"))
	members := append([]member{{exe, 0o755, program}, {"THIRD-PARTY-NOTICES.txt", 0o644, notices}}, manual...)
	for i := range members {
		members[i].name = folder + "/" + members[i].name
	}
	var packed bytes.Buffer
	err = pack(&packed, members)
	return folder + ext, packed.Bytes(), err
}

// manual returns the README, the project's own licence and the pages of docs.
func (r release) manual() ([]member, error) {
	fsys := os.DirFS(r.root)
	var members []member
	for _, top := range []string{"README.md", "LICENSE", "docs"} {
		err := fs.WalkDir(fsys, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, ".go") {
				return err
			}
			data, err := fs.ReadFile(fsys, name)
			members = append(members, member{name, 0o644, data})
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return members, nil
}

func (r release) packTar(w io.Writer, members []member) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, m := range members {
		if err := archive.WriteHeader(&tar.Header{Name: m.name, Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: r.date}); err != nil {
			return err
		}
		if _, err := archive.Write(m.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func (r release) packZip(w io.Writer, members []member) error {
	archive := zip.NewWriter(w)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: r.date}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(m.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
