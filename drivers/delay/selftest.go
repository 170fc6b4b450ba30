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
	"evbench/internal/lazy"
)

const selfTestTimeout = time.Minute

// hooks has, for each hook, the operations by which js/selftest.js shows that it works.
var hooks = []struct {
	name string
	what func() *regexp.Regexp
}{
	{"fs with callbacks", lazy.Regexp(`^fs\.stat$`)},
	{"fs/promises", lazy.Regexp(`^fs\.mkdir$`)},
	{"fs.readFile", lazy.Regexp(`^fs\.read(File)?$`)},
	{"fs.writeFile", lazy.Regexp(`^fs\.write(File)?$`)},
	{"fs.opendir", lazy.Regexp(`^fs\.Dir\.read$`)},
	{"fs.watch", lazy.Regexp(`^fs\.watch$`)},
	{"connecting", lazy.Regexp(`^net\.connect$`)},
	{"servers", lazy.Regexp(`^net\.accept$`)},
	{"sockets", lazy.Regexp(`^socket\.read$`)},
	{"TLS", lazy.Regexp(`^tls\.read$`)},
	{"lookups", lazy.Regexp(`^dns\.lookup$`)},
	{"zlib", lazy.Regexp(`^zlib$`)},
	{"crypto", lazy.Regexp(`^crypto\.PBKDF2$`)},
	{"Web Crypto", lazy.Regexp(`^crypto\.Hash$`)},
	{"child processes", lazy.Regexp(`^child\.exit$`)},
	{"pipes", lazy.Regexp(`^pipe\.read$`)},
	{"workers", lazy.Regexp(`^worker\.postMessage$`)},
	{"timers", lazy.Regexp(`^setTimeout$`)},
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
		if held.Failed() || !slices.ContainsFunc(held.Delays, func(d *Delay) bool { return hook.what().MatchString(d.Operation.What) }) {
			blind = append(blind, hook.name)
		}
	}
	return blind, nil
}
