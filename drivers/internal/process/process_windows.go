package process

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate keeps Ctrl-C for evbench, which then stops its trials.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup relies on libuv, whose job object ends a process's children with it.
func killGroup(leader *os.Process) {
	_ = leader.Kill() // It has usually exited by now.
}

// ExitCode is the code that a process ended with.
func ExitCode(state *os.ProcessState) int { return state.ExitCode() }
