package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// Widen lets a pipe hold a burst of output. Once it is full Node queues its
// writes, and loses them if the program exits or never yields.
func Widen(pipe *os.File) {
	_, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 1<<20) // The usual size works too.
}

// residentBytes is 0 for a process that has ended.
func residentBytes(pid int) int64 {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var size, resident int64
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return resident * int64(os.Getpagesize())
}

// KillMarked ends the processes whose environment holds a text that only one command was given: its descendants that
// left its group, as daemons do.
func KillMarked(mark string) {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ") // The pattern is well formed.
	for _, path := range environments {
		environment, _ := os.ReadFile(path) // Those of other users, and of ended processes, cannot be read.
		var pid int
		if _, err := fmt.Sscanf(path, "/proc/%d/", &pid); err == nil && bytes.Contains(environment, []byte(mark)) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It may have just ended.
		}
	}
}
