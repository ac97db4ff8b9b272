package worker

import (
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// takeStreams returns the session's two pipes.
func takeStreams() (orders, reports *os.File, err error) { return os.Stdin, os.Stdout, nil }

func pipe(readName, writeName string) (r, w *os.File, err error) {
	var in, out windows.Handle
	if err := windows.CreatePipe(&in, &out, nil, 64<<10); err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(in), readName), os.NewFile(uintptr(out), writeName), nil
}

// outputPipe returns a pipe whose writing end bears a stream's name.
func outputPipe(name string) (r, w *os.File, err error) { return pipe("pipe", name) }

// inputPipe returns a pipe whose reading end is named as os.Stdin is.
func inputPipe() (r, w *os.File, err error) { return pipe(stdinName, "pipe") }

var peekNamedPipe = sync.OnceValue(func() *windows.LazyProc {
	return windows.NewLazySystemDLL("kernel32.dll").NewProc("PeekNamedPipe")
})

func peek(f *os.File) bool {
	var available uint32
	ok, _, _ := peekNamedPipe().Call(f.Fd(), 0, 0, 0, uintptr(unsafe.Pointer(&available)), 0)
	return ok != 0 && available > 0
}

// hasData reports which of two pipes can be read without waiting.
func hasData(a, b *os.File) (bool, bool) { return peek(a), peek(b) }

// awaitData returns when one of two pipes may have something to read. Windows
// cannot wait for an anonymous pipe without reading it.
func awaitData(a, b *os.File) {
	if !peek(a) && !peek(b) {
		time.Sleep(10 * time.Millisecond)
	}
}

// holdsInput reports whether the pipe behind os.Stdin has text in it. A peek
// would queue up behind a read, and a read waits only on an empty pipe.
func holdsInput(f *os.File) bool { return !isBeingRead(f) && peek(f) }
