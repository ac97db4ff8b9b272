package main

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"math/rand"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing/fstest"
	"testing/iotest"
	"testing/quick"
)

type cell struct {
	XMLName xml.Name `xml:"cell"`
	Row     int      `xml:"row,attr"`
	Discs   []disc   `xml:"disc"`
}

type disc bool

func (d disc) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "is %t", bool(d)), nil }

func (d *disc) UnmarshalText(text []byte) error {
	*d = string(text) == "is true"
	return nil
}

func (c cell) LogValue() slog.Value { return slog.GroupValue(slog.Int("row", c.Row)) }

type even int

func (even) Generate(r *rand.Rand, size int) reflect.Value {
	return reflect.ValueOf(even(2 * r.Intn(size)))
}

type wrapped struct{ fs.FS }

type upper struct{ io.Reader }

func (u upper) Read(b []byte) (int, error) {
	n, err := u.Reader.Read(b)
	copy(b, bytes.ToUpper(b[:n]))
	return n, err
}

func main() {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	fmt.Println(xml.NewEncoder(zip).Encode(cell{Row: 2, Discs: []disc{true, false}}), zip.Close())
	unzip, _ := gzip.NewReader(&packed)
	var c cell
	fmt.Println(xml.NewDecoder(io.TeeReader(unzip, os.Stdout)).Decode(&c))
	fmt.Println(c)

	noTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	slog.New(slog.NewJSONHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: noTime})).Info("drop", "at", c, "disc", c.Discs[0])

	u, _ := url.Parse("boards/a b?row=2&row=3")
	fmt.Println(u, u.Query()["row"])

	fmt.Println(quick.Check(func(n even) bool { return n%2 == 0 }, nil), quick.Check(func(p struct{ A, B int }) bool { return p.A == p.B }, nil) != nil)
	fmt.Println(fstest.TestFS(wrapped{fstest.MapFS{"a/b": {Data: []byte("x")}}}, "a/b"))
	fmt.Println(iotest.TestReader(upper{strings.NewReader("worm")}, []byte("WORM")))
}
