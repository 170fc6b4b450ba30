//go:build unix

package chrome

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// janitorScript waits for its input to close, which happens however evbench
// ends, even by SIGKILL. Then it kills the process group that it was told of
// and removes the folder, again if a dying process wrote there meanwhile.
const janitorScript = `read group; read rest; kill -s KILL -- "-$group"
for try in 1 2 3 4 5; do rm -rf "$0" && exit; sleep 1; done; exit 1`

// A scratch is a temporary folder that does not outlive evbench.
type scratch struct {
	path    string
	janitor *exec.Cmd
	input   io.WriteCloser
}

func newScratch() (*scratch, error) {
	path, err := os.MkdirTemp("", "evbench-")
	if err != nil {
		return nil, err
	}
	s := &scratch{path: path, janitor: exec.Command("/bin/sh", "-c", janitorScript, path)}
	// In a group of its own, the janitor is out of Ctrl-C's reach.
	s.janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	s.input, err = s.janitor.StdinPipe()
	if err == nil {
		err = s.janitor.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	return s, nil
}

// guard makes the process, which leads a group, end before the folder is removed.
func (s *scratch) guard(process *os.Process) {
	_, _ = fmt.Fprintln(s.input, process.Pid)
}

func (s *scratch) remove() error {
	if err := errors.Join(s.input.Close(), s.janitor.Wait()); err != nil {
		return fmt.Errorf("removing %s: %w", s.path, err)
	}
	return nil
}

// isolate gives the browser a process group, since the binary may be a wrapper script.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
