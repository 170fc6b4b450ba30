package delay

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"evbench/drivers/internal/bundler"
)

const selfTestTimeout = time.Minute

// hooks has, for each hook, the operations by which js/selftest.js shows that it works.
var hooks = []struct {
	name string
	what *regexp.Regexp
}{
	{"fs with callbacks", regexp.MustCompile(`^fs\.stat$`)},
	{"fs/promises", regexp.MustCompile(`^fs\.mkdir$`)},
	{"fs.readFile", regexp.MustCompile(`^fs\.read(File)?$`)},
	{"fs.writeFile", regexp.MustCompile(`^fs\.write(File)?$`)},
	{"fs.opendir", regexp.MustCompile(`^fs\.Dir\.read$`)},
	{"fs.watch", regexp.MustCompile(`^fs\.watch$`)},
	{"connecting", regexp.MustCompile(`^net\.connect$`)},
	{"servers", regexp.MustCompile(`^net\.accept$`)},
	{"sockets", regexp.MustCompile(`^socket\.read$`)},
	{"TLS", regexp.MustCompile(`^tls\.read$`)},
	{"lookups", regexp.MustCompile(`^dns\.lookup$`)},
	{"zlib", regexp.MustCompile(`^zlib$`)},
	{"crypto", regexp.MustCompile(`^crypto\.PBKDF2$`)},
	{"Web Crypto", regexp.MustCompile(`^crypto\.Hash$`)},
	{"child processes", regexp.MustCompile(`^child\.exit$`)},
	{"pipes", regexp.MustCompile(`^pipe\.read$`)},
	{"workers", regexp.MustCompile(`^worker\.postMessage$`)},
	{"timers", regexp.MustCompile(`^setTimeout$`)},
}

// SelfTest returns the hooks that do not work in a Node binary, given with any flags. They rest on bindings that any
// release may change, so each must be seen to record an operation in one run, and to hold it in the next.
func SelfTest(ctx context.Context, node ...string) (blind []string, err error) {
	folder, err := temporaryFolder()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err := os.WriteFile(filepath.Join(folder, "selftest.cjs"), []byte(bundler.Script(scripts, "selftest")), 0o600); err != nil {
		return nil, err
	}
	command := Command{Args: slices.Concat(node, []string{"selftest.cjs"}), Dir: folder, dropsOptions: true}
	recorded, err := command.Run(ctx, Plan{}, selfTestTimeout)
	if err != nil {
		return nil, err
	}
	var plan Plan
	for _, operation := range recorded.Operations {
		hold := Hold{Operation: operation.ByCount(), Phase: Done, QuietMS: 1, Rank: 1}
		if operation.IsTimer() || operation.What == "worker.postMessage" {
			hold.Phase = Start
		}
		if operation.Ran > 0 {
			plan.Holds = append(plan.Holds, hold)
		}
	}
	held, err := command.Run(ctx, plan, selfTestTimeout)
	if err != nil {
		return nil, err
	}
	for _, hook := range hooks {
		if held.Failed() || !slices.ContainsFunc(held.Delays, func(d *Delay) bool { return hook.what.MatchString(d.Operation.What) }) {
			blind = append(blind, hook.name)
		}
	}
	return blind, nil
}
