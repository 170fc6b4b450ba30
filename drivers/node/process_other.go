//go:build !linux

package node

import (
	"os"
	"syscall"
)

// Only Linux can tie a process to its parent's life, resize a pipe, or tell a process's size cheaply.

func dieWithParent(*syscall.SysProcAttr) {}

func widen(*os.File) {}

func residentBytes(int) int64 { return 0 }
