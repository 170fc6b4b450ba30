package node

import (
	"errors"

	"evbench/programs"
)

func serveSlowFiles(string, []programs.SlowFile) (func() error, error) {
	return nil, errors.New("a file directive needs FIFOs, which Windows lacks: run this program under WSL, Linux or macOS")
}
