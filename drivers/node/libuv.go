package node

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"evbench/drivers"
)

// Libuv asks a build of Node which libuv it runs on. Distributions link newer ones than Node bundles.
func Libuv(ctx context.Context, runtime drivers.Runtime) (string, error) {
	output, err := exec.CommandContext(ctx, runtime.Path, "-p", "process.versions.uv").Output()
	if err != nil {
		return "", fmt.Errorf("%s is not a working node: %w", runtime.Path, err)
	}
	return strings.TrimSpace(string(output)), nil
}
