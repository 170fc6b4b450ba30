package reports

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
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
	// downloads is the folder that it saves files in.
	downloads string
}

type screen struct{ width, height int }

var desktop, phone = screen{1280, 800}, screen{390, 720}

// store writes a file in a new folder, and gives its address.
func (t tab) store(name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t.T, os.WriteFile(path, content, 0o600))
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// open loads a file's report from disk, as a user does, and gives its address.
func (t tab) open(file results.File, size screen) string {
	t.Helper()
	var page bytes.Buffer
	must(t.T, buffered(&page, file, writeHTML))
	address := t.store("a 报告.html", page.Bytes())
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

func (t tab) until(what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func (t tab) await(condition string) {
	t.Helper()
	t.until(condition, func() bool { return t.eval(condition) == "true" })
}

// view opens a picture by itself.
func (t tab) view(picture string) {
	t.Helper()
	must(t.T, t.browser.navigate(t.store("picture.svg", []byte(picture))))
}

// save clicks a link to a picture, and gives the file of that name once it is whole.
func (t tab) save(selector, name string) (picture string) {
	t.Helper()
	t.click(selector)
	t.until(name+" is saved", func() bool {
		data, _ := os.ReadFile(filepath.Join(t.downloads, name)) // it may not be there yet
		picture = string(data)
		return strings.HasSuffix(picture, "</svg>\n")
	})
	return picture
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
