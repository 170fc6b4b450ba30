package reports

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/net/websocket"

	"evbench/drivers/drivertest"
	"evbench/runtimes"
)

// browserLimit only keeps a broken test from hanging.
const browserLimit = 5 * time.Minute

// A browser is one tab of a real one. Its clicks and keys are a user's, not a script's.
type browser interface {
	navigate(address string) error
	resize(width, height int) error
	evaluate(expression string) (string, error)
	click(x, y float64) error
	press(key key) error
}

// A key has Chrome's code and WebDriver's.
type key struct{ chrome, webDriver string }

var (
	leftKey, rightKey = key{kb.ArrowLeft, "\ue012"}, key{kb.ArrowRight, "\ue014"}
	homeKey, endKey   = key{kb.Home, "\ue011"}, key{kb.End, "\ue010"}
	tabKey, enterKey  = key{kb.Tab, "\ue004"}, key{kb.Enter, "\ue007"}
)

type chromeTab struct{ ctx context.Context }

func startChrome(t *testing.T, downloads string) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(drivertest.Runtime(t, runtimes.Chrome).Path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.WSURLReadTimeout(time.Minute),
	)
	ctx, stopTimer := context.WithTimeout(context.Background(), browserLimit)
	t.Cleanup(stopTimer)
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopAllocator)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	t.Cleanup(stopBrowser)
	_, err := chromedp.Call(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	must(t, err)
	return chromeTab{ctx}
}

func (c chromeTab) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}
func (c chromeTab) click(x, y float64) error { return chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y)) }
func (c chromeTab) press(key key) error      { return chromedp.Do(c.ctx, chromedp.KeyEvent(key.chrome)) }

func (c chromeTab) resize(width, height int) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromeTab) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression))
}

// A firefoxTab speaks WebDriver BiDi: https://w3c.github.io/webdriver-bidi/
type firefoxTab struct {
	socket  *websocket.Conn
	context string
}

// downloadPreferences save a file in a folder, and open nothing.
const downloadPreferences = `user_pref("browser.download.dir", %s);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.download.viewableInternally.enabledTypes", "");
`

// startFirefox gives it the driver's preferences, and for every address a proxy that forwards nothing.
func startFirefox(t *testing.T, downloads string) browser {
	binary, profile := drivertest.Runtime(t, runtimes.Firefox).Path, t.TempDir()
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	address, err := url.Parse(proxy.URL)
	must(t, err)
	preferences, err := os.ReadFile("../drivers/chrome/firefox.prefs")
	must(t, err)
	for _, scheme := range []string{"http", "ssl", "socks"} {
		preferences = fmt.Appendf(preferences, "user_pref('network.proxy.%s', '%s');\nuser_pref('network.proxy.%[1]s_port', %[3]s);\n", scheme, address.Hostname(), address.Port())
	}
	preferences = fmt.Appendf(preferences, downloadPreferences, jsonText(downloads))
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o600))

	const origin = "http://evbench.test"
	ctx, stop := context.WithTimeout(context.Background(), browserLimit)
	command := exec.CommandContext(ctx, binary, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "--remote-allow-origins", origin, "about:blank")
	command.Env = append(command.Environ(), "HOME="+profile, "XDG_CACHE_HOME="+profile, "XDG_CONFIG_HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	t.Cleanup(stop)
	must(t, command.Start())
	f := &firefoxTab{}
	t.Cleanup(func() {
		if f.socket == nil || f.send("browser.close", nil, `{}`) != nil {
			stop()
		}
		_ = command.Wait() // it may have been killed
	})
	var server struct {
		Port int `json:"ws_port"`
	}
	for server.Port == 0 {
		must(t, ctx.Err())
		time.Sleep(50 * time.Millisecond)
		data, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json")) // it is there once Firefox listens
		_ = json.Unmarshal(data, &server)
	}
	f.socket, err = websocket.Dial(fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), "", origin)
	must(t, err)
	must(t, f.send("session.new", nil, `{"capabilities": {}}`))
	var created bidiResult
	must(t, f.send("browsingContext.create", &created, `{"type": "tab"}`))
	f.context = created.Context
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type bidiResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails struct{ Text string }
}

// send makes one call. No event is subscribed to, so the next message is its answer.
func (f *firefoxTab) send(method string, result *bidiResult, params string) error {
	if err := websocket.Message.Send(f.socket, fmt.Sprintf(`{"id": 1, "method": %q, "params": %s}`, method, params)); err != nil {
		return err
	}
	answer := struct {
		Error, Message string
		Result         *bidiResult
	}{Result: result}
	if err := websocket.JSON.Receive(f.socket, &answer); err != nil || answer.Error == "" {
		return err
	}
	return fmt.Errorf("%s: %s: %s", method, answer.Error, answer.Message)
}

func jsonText(text string) []byte {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}

func (f *firefoxTab) navigate(address string) error {
	return f.send("browsingContext.navigate", nil, fmt.Sprintf(`{"context": %q, "url": %s, "wait": "complete"}`, f.context, jsonText(address)))
}

func (f *firefoxTab) resize(width, height int) error {
	return f.send("browsingContext.setViewport", nil, fmt.Sprintf(`{"context": %q, "viewport": {"width": %d, "height": %d}}`, f.context, width, height))
}

func (f *firefoxTab) evaluate(expression string) (string, error) {
	var got bidiResult
	err := f.send("script.evaluate", &got, fmt.Sprintf(`{"target": {"context": %q}, "expression": %s, "awaitPromise": false}`, f.context, jsonText(expression)))
	if got.ExceptionDetails.Text != "" {
		return "", fmt.Errorf("%s: %s", expression, got.ExceptionDetails.Text)
	}
	return got.Result.Value, err
}

func (f *firefoxTab) perform(device, actions string) error {
	return f.send("input.performActions", nil, fmt.Sprintf(`{"context": %q, "actions": [{"type": %q, "id": %[2]q, "actions": [%s]}]}`, f.context, device, actions))
}

func (f *firefoxTab) click(x, y float64) error {
	return f.perform("pointer", fmt.Sprintf(`{"type": "pointerMove", "x": %.0f, "y": %.0f}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}`, x, y))
}

func (f *firefoxTab) press(key key) error {
	return f.perform("key", fmt.Sprintf(`{"type": "keyDown", "value": %s}, {"type": "keyUp", "value": %[1]s}`, jsonText(key.webDriver)))
}
