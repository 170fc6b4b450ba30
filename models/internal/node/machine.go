package node

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
)

// machineFact answers for os.js, about the machine that trials run on too.
func (*loop) machineFact(name string) string {
	var fact string
	switch name {
	case "hostname":
		fact, _ = os.Hostname() // Node would fail as well
	case "homedir":
		fact, _ = os.UserHomeDir()
	case "processors":
		// libuv lists the machine's, not only those that the process may use.
		listed, _ := filepath.Glob("/sys/devices/system/cpu/cpu[0-9]*")
		fact = strconv.Itoa(max(len(listed), runtime.NumCPU()))
	case "parallelism":
		fact = strconv.Itoa(runtime.GOMAXPROCS(0))
	}
	return fact
}
