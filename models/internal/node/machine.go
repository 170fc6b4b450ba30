package node

import (
	"os"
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
	case "parallelism":
		fact = strconv.Itoa(runtime.GOMAXPROCS(0))
	}
	return fact
}
