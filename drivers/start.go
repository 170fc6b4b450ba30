package drivers

import (
	"context"
	"os"
	"os/exec"
	"time"
)

// chromeStarts tries a browser on an empty page. On Ubuntu, one that no package installed
// answers --version and then dies for want of a sandbox:
// https://chromium.googlesource.com/chromium/src/+/main/docs/security/apparmor-userns-restrictions.md
func chromeStarts(ctx context.Context, binary string) bool {
	profile, err := os.MkdirTemp("", "evbench-")
	if err != nil {
		return false
	}
	defer func() { _ = os.RemoveAll(profile) }() // nothing more can be done about it
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	args := []string{
		"--headless", "--user-data-dir=" + profile, "--no-first-run", "--password-store=basic", "--use-mock-keychain",
		"--disable-background-networking", "--disable-breakpad", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
	}
	if os.Getuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	command := exec.CommandContext(ctx, binary, append(args, "--dump-dom", "about:blank")...)
	command.Env = append(command.Environ(), "TMPDIR="+profile, "XDG_CONFIG_HOME="+profile, "XDG_CACHE_HOME="+profile, "XDG_DATA_HOME="+profile)
	return command.Run() == nil
}

// answerLimit bounds the wait for a binary that is being tried.
const answerLimit = 20 * time.Second
