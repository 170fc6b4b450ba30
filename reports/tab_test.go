package reports

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"evbench/results"
)

// A tab is a test at a browser.
type tab struct {
	*testing.T
	browser browser
}

type screen struct{ width, height int }

var desktop, phone = screen{1280, 800}, screen{390, 720}

// open loads a file's report from disk, as a user does, and gives its address.
func (t tab) open(file results.File, size screen) string {
	t.Helper()
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(saved(t, file), "report.html")), "/")
	address := (&url.URL{Scheme: "file", Path: path}).String()
	must(t.T, t.browser.resize(size.width, size.height))
	t.load(address)
	return address
}

// load loads the page afresh, even if only the fragment is new.
func (t tab) load(address string) {
	t.Helper()
	must(t.T, t.browser.navigate("about:blank"))
	must(t.T, t.browser.navigate(address))
	t.await(`document.querySelector('main h1') !== null`)
}

func (t tab) eval(expression string) string {
	t.Helper()
	value, err := t.browser.evaluate("(($, $$) => String(" + expression + "))((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])")
	must(t.T, err)
	return value
}

func (t tab) await(condition string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); t.eval(condition) != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", condition)
		}
	}
}

func (t tab) want(expression, want string) {
	t.Helper()
	if got := t.eval(expression); got != want {
		t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (t tab) shows(selector string, parts ...string) {
	t.Helper()
	wantAll(t.T, t.eval(`$('`+selector+`')?.textContent`), parts...)
}

// click scrolls to an element if it must, and clicks whatever lies on top of it.
func (t tab) click(selector string) {
	t.Helper()
	var x, y float64
	_, err := fmt.Sscan(t.eval(`((node) => {
		const box = () => node.getClientRects()[0];
		if (box().top < 0 || box().bottom > innerHeight) node.scrollIntoView({ block: 'center' });
		return [box().x + box().width / 2, box().y + box().height / 2].join(' ');
	})($('`+selector+`'))`), &x, &y)
	must(t.T, err)
	must(t.T, t.browser.click(x, y))
}

func (t tab) press(keys ...key) {
	t.Helper()
	for _, key := range keys {
		must(t.T, t.browser.press(key))
	}
}

func (t tab) write(text string) {
	t.Helper()
	for _, letter := range strings.Split(text, "") {
		t.press(key{letter, letter})
	}
}

// moves does something that changes the address, and waits until the page has followed.
func (t tab) moves(action func()) {
	t.Helper()
	t.eval(`(window.moved = false, addEventListener('hashchange', () => { window.moved = true; }, { once: true }))`)
	action()
	t.await(`window.moved`)
}

func (t tab) follow(selector string) {
	t.Helper()
	t.moves(func() { t.click(selector) })
}

func (t tab) visit(fragment string) {
	t.Helper()
	t.moves(func() { t.eval(fmt.Sprintf("location.hash = %s", jsonText(fragment))) })
}

// inView wants all of an element on the screen, with nothing of it cut off or scrolled away.
func (t tab) inView(selector string) {
	t.Helper()
	t.want(`((node, box = node.getBoundingClientRect()) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth &&
		node.scrollHeight <= node.clientHeight + 1 && node.scrollWidth <= node.clientWidth + 1)($('`+selector+`'))`, "true")
}
