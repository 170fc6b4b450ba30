package chrome

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestOnlyTheProgramsVisibleFilesAreServed(t *testing.T) {
	program := save(t, "a.js", `(async () => {
		for (const path of ['data/a.txt', '.hidden', '.git/config', 'data', '..%2foutside.txt', 'link.txt']) console.log((await fetch(path)).status);
	})()`, "data/a.txt", "", ".hidden", "", ".git/config", "", "../outside.txt", "")
	if err := os.Symlink("../outside.txt", filepath.Join(filepath.Dir(program.Path), "link.txt")); err != nil {
		t.Skip(err)
	}
	wantLines(t, runOnce(t, program), "200|404|404|404|404|404")
}

func TestServerAnswersOnlyToItsHostNames(t *testing.T) {
	s, err := startServer()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.http.Close() }()
	host, remove := s.add(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	status := func(host string) int {
		response := httptest.NewRecorder()
		s.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil))
		return response.Code
	}
	known, unknown := status(host), status(fmt.Sprintf("127.0.0.1:%d", s.port))
	remove()
	if known != http.StatusOK || unknown != http.StatusNotFound || status(host) != http.StatusNotFound {
		t.Errorf("got %d, %d and, once removed, %d", known, unknown, status(host))
	}
}

func TestPageReachesNoOtherServer(t *testing.T) {
	var connections atomic.Int32
	other := httptest.NewUnstartedServer(http.NotFoundHandler())
	other.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	other.Start()
	defer other.Close()
	wantLines(t, runOnce(t, save(t, "a.js", fmt.Sprintf(`fetch(%q, { mode: 'no-cors' }).catch((e) => console.log(e.name))`, other.URL))), "TypeError")

	// A tab with no content policy shows that the resolver rules hold by themselves.
	b, err := sharedDriver(t).plain.running()
	if err != nil {
		t.Fatal(err)
	}
	tab, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	for _, address := range []string{other.URL, strings.Replace(other.URL, "127.0.0.1", "a.localhost", 1)} {
		if err := chromedp.Do(tab, chromedp.Navigate(address)); err == nil || !strings.Contains(err.Error(), "NAME_NOT_RESOLVED") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	if connections.Load() > 0 {
		t.Error("the other server was reached")
	}
}
