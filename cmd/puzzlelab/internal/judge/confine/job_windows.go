package confine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func starters() []starter { return []starter{startJob} }

// MaxStack returns the bytes of stack that a program usually has.
func MaxStack() int64 { return 1 << 20 }

// A job is a tree held in a job object, which its descendants cannot leave
// and which ends with puzzlelab.
type job struct {
	cmd *exec.Cmd

	mu     sync.Mutex
	handle windows.Handle // 0 once closed
	used   usage
	ran    time.Time // when its time was last seen to grow
}

// startJob cannot set the stack, whose size is written in the program's file.
func startJob(cmd *exec.Cmd, _ int64) (tree, error) {
	if ext := strings.ToLower(filepath.Ext(cmd.Path)); len(cmd.Args) > 1 && (ext == ".bat" || ext == ".cmd") {
		return nil, fmt.Errorf("%s: a batch file's arguments would pass through a shell; name the program that it runs", cmd.Path)
	}
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateJobObject", err)
	}
	j := &job{cmd: cmd, handle: handle}
	// Suspended, the program has no children before it is in the job.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		j.kill()
		return nil, err
	}
	if err := j.adopt(uint32(cmd.Process.Pid)); err != nil {
		j.kill()
		_ = cmd.Process.Kill() // in case it never joined the job
		_ = cmd.Wait()
		return nil, fmt.Errorf("confining %s: %w", cmd.Path, err)
	}
	return j, nil
}

// adopt puts a suspended process in the job and lets it run.
func (j *job) adopt(pid uint32) error {
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// The second flag stops a crash from waiting on a dialog box.
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if err := j.limitInformation("SetInformationJobObject", &info); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, pid)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(j.handle, process); err != nil {
		return err
	}
	// Package exec keeps no handle of the thread, which ResumeThread would need.
	if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// limitInformation sets or queries the job's limits. The wrappers in package
// windows take the address as a uintptr, which a moving stack would leave stale.
func (j *job) limitInformation(function string, info *windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION) error {
	ok, _, err := windows.NewLazySystemDLL("kernel32.dll").NewProc(function).Call(uintptr(j.handle),
		windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(info)), unsafe.Sizeof(*info), 0)
	if ok == 0 {
		return os.NewSyscallError(function, err)
	}
	return nil
}

func (j *job) wait() (ending, error) {
	err := j.cmd.Wait()
	end := ending{status: j.cmd.ProcessState.ExitCode(), usage: j.usage()}
	j.kill()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		end.crash, err = exit.Error(), nil
	}
	return end, err
}

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, with times in units of 100 ns.
type accounting struct {
	user, kernel int64
	_            [2]int64
	_            [4]uint32
}

// usage counts a job as runnable if it has run lately, since Windows does not
// say whether it is waiting for a processor.
func (j *job) usage() usage {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle == 0 {
		return j.used
	}
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	if j.limitInformation("QueryInformationJobObject", &info) == nil {
		j.used.memory = int64(info.PeakJobMemoryUsed)
	}
	var times accounting
	ok, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("QueryInformationJobObject").Call(uintptr(j.handle),
		windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&times)), unsafe.Sizeof(times), 0)
	if spent := time.Duration(times.user+times.kernel) * 100; ok != 0 && spent > j.used.time {
		j.used.time, j.ran = spent, time.Now()
	}
	j.used.runnable = time.Since(j.ran) < 100*time.Millisecond
	return j.used
}

// kill closes the job, which ends whatever still runs in it.
func (j *job) kill() {
	j.usage()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle != 0 {
		_ = windows.TerminateJobObject(j.handle, 1)
		_ = windows.CloseHandle(j.handle)
		j.handle = 0
	}
}
