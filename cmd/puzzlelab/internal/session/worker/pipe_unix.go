//go:build unix

package worker

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// takeStreams moves the session's two pipes off descriptors 0 and 1, where a
// cell could reach them by name.
func takeStreams() (orders, reports *os.File, err error) {
	in, err1 := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 3)
	out, err2 := unix.FcntlInt(1, unix.F_DUPFD_CLOEXEC, 3)
	null, err3 := unix.Open(os.DevNull, unix.O_RDWR, 0)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, nil, err
	}
	// The old os.Stdin and os.Stdout close their descriptors when they are
	// collected, so that must happen before the numbers are used again.
	err = errors.Join(os.Stdin.Close(), unix.Dup2(null, 0), os.Stdout.Close(), unix.Dup2(null, 1), unix.Close(null))
	return os.NewFile(uintptr(in), "orders"), os.NewFile(uintptr(out), "reports"), err
}

func pipe() (r, w int, err error) {
	var fds [2]int
	if err := unix.Pipe(fds[:]); err != nil {
		return 0, 0, err
	}
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	return fds[0], fds[1], nil
}

// outputPipe returns a pipe whose writing end bears a stream's name. That end
// has a spare descriptor, so the reader never sees it close.
func outputPipe(name string) (r, w *os.File, err error) {
	in, out, err := pipe()
	if err != nil {
		return nil, nil, err
	}
	if name == stdoutName {
		err = unix.Dup2(out, 1)
	} else {
		_, err = unix.FcntlInt(uintptr(out), unix.F_DUPFD_CLOEXEC, 3)
	}
	return os.NewFile(uintptr(in), "pipe"), os.NewFile(uintptr(out), name), err
}

// inputPipe returns a pipe whose reading end is named as os.Stdin is.
func inputPipe() (r, w *os.File, err error) {
	in, out, err := pipe()
	if err != nil {
		return nil, nil, err
	}
	// A reader that waits in Go's poller leaves Read right after its data comes.
	err = unix.SetNonblock(in, true)
	return os.NewFile(uintptr(in), stdinName), os.NewFile(uintptr(out), "pipe"), err
}

func poll(a, b *os.File, milliseconds int) (bool, bool) {
	fds := [2]unix.PollFd{{Fd: int32(a.Fd()), Events: unix.POLLIN}, {Fd: int32(b.Fd()), Events: unix.POLLIN}}
	for {
		if _, err := unix.Poll(fds[:], milliseconds); !errors.Is(err, unix.EINTR) {
			return fds[0].Revents&unix.POLLIN != 0, fds[1].Revents&unix.POLLIN != 0
		}
	}
}

// hasData reports which of two pipes can be read without waiting.
func hasData(a, b *os.File) (bool, bool) { return poll(a, b, 0) }

// awaitData returns when one of two pipes may have something to read.
func awaitData(a, b *os.File) { poll(a, b, -1) }

// holdsInput reports whether the pipe behind os.Stdin has text in it.
func holdsInput(f *os.File) bool {
	ready, _ := hasData(f, f)
	return ready
}
