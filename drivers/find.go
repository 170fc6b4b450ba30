package drivers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"evbench/internal/cache"
	"evbench/programs"
	"evbench/runtimes"
)

// A MissingError says that a runtime is not installed, and how to install it.
type MissingError struct {
	Kind runtimes.Kind
	// Path is where it was said to be, or empty after a search.
	Path string
}

func (e *MissingError) Error() string {
	where := "on PATH or in the usual places"
	if e.Path != "" {
		where = "at " + e.Path
	}
	known, _ := e.Kind.Describe() // only a known kind is searched for
	return fmt.Sprintf("%s was not found %s: install it %s, or name it with --runtime %s=PATH",
		e.Kind, where, cmp.Or(known.Install[runtime.GOOS], known.Install[""]), e.Kind)
}

// Find locates a runtime and reads its version. An empty path searches PATH and
// the usual places. A runtime that is absent gives a *MissingError.
func Find(ctx context.Context, kind runtimes.Kind, path string) (Runtime, error) {
	known, err := kind.Describe()
	if err != nil {
		return Runtime{}, err
	}
	candidates := known.Binaries(runtime.GOOS)
	if path != "" {
		candidates = []string{path}
	}
	binaries, err := installed(candidates)
	if path != "" && err != nil && !isAbsent(err) {
		return Runtime{}, fmt.Errorf("%s cannot be run as %s: %w", path, kind, errors.Unwrap(err))
	}
	var first Runtime
	var broken error
	for i, binary := range binaries {
		found, err := identify(ctx, known, binary)
		// A browser with no rival is not tried: its driver will say why it cannot start.
		hasRival := i+1 < len(binaries) || first != Runtime{}
		switch {
		case ctx.Err() != nil:
			return Runtime{}, ctx.Err()
		case err != nil:
			broken = cmp.Or(broken, err)
		case kind != runtimes.Chrome || !hasRival || chromeStarts(ctx, found.Path):
			return found, nil
		default:
			first = cmp.Or(first, found)
		}
	}
	if first != (Runtime{}) {
		return first, nil
	}
	return Runtime{}, cmp.Or[error](broken, &MissingError{Kind: kind, Path: path})
}

// installed returns the distinct binaries among the candidates, and why the last of the rest is none.
func installed(candidates []string) (binaries []string, absence error) {
	seen := map[string]bool{}
	for _, candidate := range candidates {
		binary, err := exec.LookPath(candidate)
		if err != nil {
			absence = err
		} else if target := programs.RealPath(binary); !seen[target] {
			seen[target] = true
			binaries = append(binaries, binary)
		}
	}
	return binaries, absence
}

func isAbsent(err error) bool {
	return errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist)
}

// identify checks that a binary is the kind of runtime that it is taken for.
func identify(ctx context.Context, known runtimes.Description, binary string) (Runtime, error) {
	kind := known.Kind
	binary, err := filepath.Abs(binary)
	if err != nil {
		return Runtime{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	output, err := askVersion(ctx, kind, binary)
	if err != nil {
		return Runtime{}, fmt.Errorf("%s is not a working %s: asking for its version failed: %w", binary, kind, err)
	}
	answer, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	match := regexp.MustCompile(known.VersionPattern).FindStringSubmatch(strings.TrimSpace(answer))
	if match == nil {
		return Runtime{}, fmt.Errorf("%s is not %s: it gives its version as %.80q", binary, kind, answer)
	}
	return Runtime{Kind: kind, Path: binary, Version: match[1]}, nil
}

// askVersion remembers Node's answer, which takes a fifth as long as a small prediction. It does so only for a file
// that is Node itself, by its name and size: a version manager's shim stays the same as it starts one release or another.
func askVersion(ctx context.Context, kind runtimes.Kind, binary string) ([]byte, error) {
	const smallestNode = 30 << 20
	var entry cache.Entry
	target := programs.RealPath(binary)
	if file, err := os.Stat(target); err == nil && kind == runtimes.Node && file.Size() > smallestNode && strings.TrimSuffix(filepath.Base(target), ".exe") == "node" {
		entry = cache.For("version", target, fmt.Sprint(file.Size(), file.ModTime().UnixNano()))
	}
	if stored, found := entry.Read(); found {
		return stored, nil
	}
	command := versionCommand(ctx, kind, binary)
	command.WaitDelay = time.Second
	output, err := command.Output()
	if err == nil {
		entry.Write(output)
	}
	return output, err
}

func versionCommand(ctx context.Context, kind runtimes.Kind, binary string) *exec.Cmd {
	if kind == runtimes.Chrome && runtime.GOOS == "windows" && !strings.Contains(filepath.Base(binary), "headless") {
		// There, --version opens a window and prints nothing.
		command := exec.CommandContext(ctx, "powershell", "-NoProfile", "-Command",
			`$v = (Get-Item -LiteralPath $env:EVBENCH_BINARY).VersionInfo; $v.ProductName + ' ' + $v.ProductVersion`)
		command.Env = append(command.Environ(), "EVBENCH_BINARY="+binary)
		return command
	}
	return exec.CommandContext(ctx, binary, "--version")
}
