package node

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"evbench/drivers"
	"evbench/internal/cache"
	"evbench/programs"
)

// askLibuv prints the version and, where Linux shows that libuv is a shared library, the file that it came from.
const askLibuv = `console.log(process.versions.uv);
if (fs.existsSync('/proc/self/maps')) console.log((fs.readFileSync('/proc/self/maps', 'utf8').match(/\/.*\/libuv\.so.*/) || [''])[0])`

// Libuv says which libuv a build of Node runs on. Distributions link newer ones than Node bundles. Asking takes
// longer than a small prediction, so the answer is cached until the binary or the library changes.
func Libuv(ctx context.Context, runtime drivers.Runtime) (string, error) {
	entry := cache.For("libuv", runtime.Version, identity(runtime.Path))
	if stored, found := entry.Read(); found {
		if version, library, _ := strings.Cut(string(stored), "\n"); isUnchanged(library) {
			return version, nil
		}
	}
	command := exec.CommandContext(ctx, runtime.Path, "-e", askLibuv)
	// An option such as --require could print lines of its own.
	command.Env = append(command.Environ(), "NODE_OPTIONS=")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s is not a working node: %w", runtime.Path, err)
	}
	version, library, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	entry.Write([]byte(version + "\n" + identity(library)))
	return version, nil
}

// identity is a file's real path and, on a second line, its size and time. It is empty for no file.
func identity(path string) string {
	file, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s\n%d %d", programs.RealPath(path), file.Size(), file.ModTime().UnixNano())
}

func isUnchanged(earlier string) bool {
	path, _, _ := strings.Cut(earlier, "\n")
	return identity(path) == earlier
}
