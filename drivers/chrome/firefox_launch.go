package chrome

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

//go:embed firefox.prefs
var firefoxPreferences string

// launchFirefox starts Firefox on a fresh profile whose proxy, for every address, is the page's server.
// That forwards nothing, so neither a page nor Firefox itself reaches any other host or port.
func launchFirefox(parent context.Context, binary string) (*firefoxTab, error) {
	server, err := startServer()
	if err != nil {
		return nil, err
	}
	folder, err := newScratch()
	if err != nil {
		return nil, errors.Join(err, server.http.Close())
	}
	ctx, stop := context.WithCancelCause(parent)
	t := &firefoxTab{ctx: ctx, server: server, next: make(chan string)}
	t.host, _ = server.add(t)
	var running sync.WaitGroup
	t.close = sync.OnceValue(func() error {
		stop(errClosed)
		running.Wait()
		return errors.Join(server.http.Close(), folder.remove())
	})
	command, err := firefoxCommand(ctx, binary, folder.path, server.port, "http://"+t.host+nextPath)
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		folder.guard(command.Process)
		running.Go(func() {
			_ = command.Wait() // it never ends of its own accord
			stop(errFirefoxGone)
		})
		err = t.warm(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, t.close())
	}
	return t, nil
}

func firefoxCommand(ctx context.Context, binary, folder string, proxyPort int, address string) (*exec.Cmd, error) {
	profile := filepath.Join(folder, "profile")
	preferences := firefoxPreferences
	for _, scheme := range []string{"http", "ssl", "socks"} {
		preferences += fmt.Sprintf("user_pref(\"network.proxy.%s\", \"127.0.0.1\");\nuser_pref(\"network.proxy.%[1]s_port\", %d);\n", scheme, proxyPort)
	}
	command := exec.CommandContext(ctx, binary, "--headless", "--no-remote", "--profile", profile, address)
	isolate(command)
	command.Env = append(command.Environ(),
		"HOME="+folder, "TMPDIR="+folder, "XDG_CONFIG_HOME="+folder, "XDG_CACHE_HOME="+folder, "XDG_DATA_HOME="+folder,
		"MOZ_HEADLESS_WIDTH=800", "MOZ_HEADLESS_HEIGHT=600", "MOZ_CRASHREPORTER_DISABLE=1",
		// Firefox's own guard for tests: it stops at once rather than connect to an address that is not local.
		"MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	return command, errors.Join(os.Mkdir(profile, 0o700), os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
}
