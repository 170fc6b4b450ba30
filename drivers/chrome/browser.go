package chrome

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// startLimit bounds the start of the browser or of one window.
const startLimit = time.Minute

// A browser is one Chrome process with its profile.
type browser struct {
	// ctx ends when the process does.
	ctx    context.Context
	server *server
	// close ends the process and removes its files.
	close func() error

	// mouse is held from the call for a mouse event until mouseSent says that it is on its way.
	mouse     sync.Mutex
	mouseSent chan struct{}
}

func launch(ctx context.Context, binary string, without []string) (*browser, error) {
	server, err := startServer()
	if err != nil {
		return nil, err
	}
	folder, err := newScratch()
	if err != nil {
		return nil, errors.Join(err, server.http.Close())
	}
	b := &browser{server: server, mouseSent: make(chan struct{}, 1)}
	allocator, stop := chromedp.NewExecAllocator(ctx, options(binary, without, folder, server)...)
	silent := func(string, ...any) {}
	b.ctx, _ = chromedp.NewContext(allocator, chromedp.WithRuntimeDisabled(),
		chromedp.WithBrowserOption(chromedp.WithBrowserLogf(silent), chromedp.WithBrowserDebugf(b.overhear)))
	b.close = sync.OnceValue(func() error {
		stop()
		return errors.Join(server.http.Close(), folder.remove())
	})
	if err := within(startLimit, stop, func() error { return chromedp.Do(b.ctx) }); err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s: %w", binary, err), b.close())
	}
	folder.guard(chromedp.FromContext(b.ctx).Browser.Process())
	context.AfterFunc(b.ctx, func() { _ = b.close() })
	return b, nil
}

// within gives up on a start that takes too long. The limit cannot be a context's
// deadline, as chromedp ties what it starts to the context of the first call.
func within(limit time.Duration, giveUp func(), start func() error) error {
	timer := time.AfterFunc(limit, giveUp)
	err := start()
	if !timer.Stop() {
		return fmt.Errorf("it gave no answer in %.0f s", limit.Seconds())
	}
	return err
}

// options leave Chrome's scheduling as it is in a visible tab, and turn off all that
// would use the network or the processor behind the page's back. chromedp adds
// --no-sandbox as root, and only then.
func options(binary string, without []string, folder *scratch, server *server) []chromedp.ExecAllocatorOption {
	without = append([]string{
		"HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "Translate",
		// The full browser would load these pages of its own for each window.
		"AimEnabled", "InitialWebUI", "LensOverlay", "PreconnectToSearch", "PreloadTopChromeWebUI",
		"WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup", "WebUIReloadButton",
	}, without...)
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(binary),
		chromedp.ModifyCmdFunc(isolate),
		chromedp.UserDataDir(filepath.Join(folder.path, "profile")),
		chromedp.Env("TMPDIR="+folder.path, "XDG_CONFIG_HOME="+folder.path, "XDG_CACHE_HOME="+folder.path, "XDG_DATA_HOME="+folder.path),
		chromedp.Headless,
		chromedp.WindowSize(800, 600),
		chromedp.Flag("host-resolver-rules", server.resolverRules()),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("js-flags", "--max-old-space-size=1024"),
		chromedp.Flag("password-store", "basic"),
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		chromedp.Flag("disable-features", strings.Join(without, ",")),
	}
	for _, name := range []string{
		"allow-pre-commit-input", "disable-back-forward-cache", "disable-background-networking",
		"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-breakpad",
		"disable-component-extensions-with-background-pages", "disable-component-update", "disable-default-apps",
		"disable-dev-shm-usage", "disable-extensions", "disable-field-trial-config", "disable-hang-monitor",
		"disable-ipc-flooding-protection", "disable-quic", "disable-renderer-backgrounding", "disable-sync",
		"enable-automation", "metrics-recording-only", "no-default-browser-check", "no-first-run",
		"no-proxy-server", "use-mock-keychain",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	return options
}

// overhear sees each protocol message on its way. A call returns only with its
// answer, so this is the one place that tells when a mouse event has been sent.
func (b *browser) overhear(format string, args ...any) {
	if !strings.HasPrefix(format, "->") {
		return
	}
	if message, _ := args[0].([]byte); bytes.Contains(message, []byte(`"method":"Input.dispatchMouseEvent"`)) {
		select {
		case b.mouseSent <- struct{}{}:
		default:
		}
	}
}
