//go:build !linux

package node

import "syscall"

// Only Linux can tie a process to its parent's life, or tell its size cheaply.

func dieWithParent(*syscall.SysProcAttr) {}

func residentBytes(int) int64 { return 0 }
