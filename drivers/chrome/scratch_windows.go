package chrome

import (
	"os"
	"os/exec"
	"time"
)

// A scratch is a temporary folder. Chrome exits when its pipe to evbench
// closes, but the folder stays if evbench is killed outright.
type scratch struct{ path string }

func newScratch() (*scratch, error) {
	path, err := os.MkdirTemp("", "evbench-")
	return &scratch{path}, err
}

func (*scratch) guard(*os.Process) {}

// remove waits for Chrome's child processes to let go of their files.
func (s *scratch) remove() (err error) {
	for range 50 {
		err = os.RemoveAll(s.path)
		if err == nil {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func isolate(*exec.Cmd) {}
