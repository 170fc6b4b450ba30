//go:build !linux

package process

import (
	"os"
	"syscall"
)

// Only Linux can tie a process to its parent's life, resize a pipe, or read a process's size and environment cheaply.

func dieWithParent(*syscall.SysProcAttr) {}

// Widen does nothing here.
func Widen(*os.File) {}

func residentBytes(int) int64 { return 0 }

// KillMarked does nothing here.
func KillMarked(string) {}
