package reports

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"evbench/drivers/drivertest"
	"evbench/reports/display"
	"evbench/results"
	"evbench/runtimes"
)

// A tab is a page in real Chrome.
type tab struct {
	*testing.T
	ctx context.Context
}

func startChrome(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(drivertest.Runtime(t, runtimes.Chrome).Path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.WSURLReadTimeout(time.Minute),
	)
	ctx, stopTimer := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stopTimer)
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopAllocator)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	t.Cleanup(stopBrowser)
	return ctx
}

func (t tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

// open loads a file's report from disk, as a user does.
func (t tab) open(file results.File, width int64) {
	t.Helper()
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(saved(t, file), "report.html")), "/")
	t.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
	t.await(`document.querySelector('.verdict') !== null`)
}

func (t tab) eval(expression string) string {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func (t tab) await(condition string) {
	t.Helper()
	for t.eval(condition) != "true" {
		time.Sleep(10 * time.Millisecond)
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
	wantAll(t.T, t.eval(`document.querySelector('`+selector+`')?.textContent`), parts...)
}

// visit opens the program in that place of the summary.
func (t tab) visit(number string) {
	t.Helper()
	t.eval(`(document.querySelector('main h1').remove(), location.hash = '#` + number + `')`)
	t.await(`document.querySelector('main h1') !== null`)
}

func TestPageInChrome(t *testing.T) {
	ctx := startChrome(t)
	for name, test := range map[string]func(tab){
		"failures come first": failuresComeFirst, "the stepper follows the keys": stepperFollowsKeys,
		"charts are to scale": chartsAreToScale, "text stays text": textStaysText,
		"it fits a phone": fitsAPhone, "the theme switches": themeSwitches, "big reports are drawn lazily": drawnLazily,
		"a tall window is filled": fillsATallWindow,
	} {
		t.Run(name, func(t *testing.T) { test(tab{t, ctx}) })
	}
}

func failuresComeFirst(t tab) {
	t.open(sample(), 1200)
	t.shows(".verdict", "ERROR", "2 failed")
	t.want(`[...document.querySelectorAll('.entry .name code')].map((n) => n.textContent)`, "broken.js,保存.js,wrong.js,worker.js,floor.js,race.js,late.js")
	t.do(chromedp.Click(chromedp.CSS(`.entry[href="#3"]`)))
	t.await(`document.querySelector('.title') !== null`)
	t.shows("main", "wrong.js", "NOT PREDICTED", "TypeError: boom")
	t.want(`performance.getEntriesByType('resource').length`, "0")
}

func stepperFollowsKeys(t tab) {
	const line = `document.querySelector('.line.current')?.dataset.number`
	t.open(fileOf(raceResult()), 1200)
	t.visit("1")
	t.shows("#queues", "setTimeout on line 1 (due at 1 ms)", "setImmediate on line 2")
	t.do(chromedp.KeyEvent(kb.ArrowRight))
	t.shows("#now", "1 ms", "timers", "scheduled by the script (step 1)")
	t.shows("#stack", "report (line 4)line 1")
	t.want(line, "4")
	t.do(chromedp.KeyEvent(kb.End), chromedp.KeyEvent(kb.ArrowRight))
	t.want(`document.querySelector('#output').textContent`, "starttimeoutimmediate")
	t.do(chromedp.KeyEvent(kb.ArrowLeft), chromedp.KeyEvent(kb.ArrowLeft))
	t.want(`document.querySelector('#output').textContent`, "start")
	t.want(line, "3")
	t.do(chromedp.Click(chromedp.CSS(".ordering:last-child button")), chromedp.Click(chromedp.CSS(".kind-wait")))
	t.shows("#now", "poll blocks for 1 ms", "step 3 of 4")
}

func chartsAreToScale(t tab) {
	const box = `((selector) => document.querySelector(selector).getBoundingClientRect())`
	result := raceResult()
	result.Delays = []results.Delay{measured(1, 100, 105, 110.7, results.Agrees)}
	t.open(fileOf(result), 1200)
	t.visit("1")
	t.want(`(`+box+`('.share').width / `+box+`('.meter').width).toFixed(2)`, "0.82")
	// The first bin starts at 110 ms, so 105 is half way from 100.
	asked := box + `('.asked line').x`
	t.want(`((`+box+`('.predicted line').x - `+asked+`) / (`+box+`('.bin').x - `+asked+`)).toFixed(1)`, "0.5")
}

func textStaysText(t tab) {
	text := `</script><img src=x onerror="document.title='ran'"><!--` + "\u202e\x1b[2J\xff"
	t.open(saturated(text), 1200)
	t.shows("main", display.Visible(text))
	t.visit("2")
	for _, part := range []string{".title", ".lines", ".source", "#output", "#stack", "#queues", ".names"} {
		t.shows(part, display.Visible(text))
	}
	t.want(`document.images.length`, "0")
	t.want(`document.querySelector('.layout').textContent.includes('\u202e')`, "false")
}

func fitsAPhone(t tab) {
	const overflows = `document.documentElement.scrollWidth > innerWidth`
	file := sample()
	file.Results[0].Program = strings.Repeat("long", 40)
	t.open(file, 360)
	t.want(overflows, "false")
	for _, number := range strings.Fields("1 2 3 4 5 6 7") {
		t.visit(number)
		t.want(overflows, "false")
	}
}

func themeSwitches(t tab) {
	const background = `getComputedStyle(document.body).backgroundColor`
	t.open(results.File{}, 1200)
	before := t.eval(background)
	t.do(chromedp.Click(chromedp.ID("theme")))
	if t.eval(background) == before {
		t.Errorf("the background stays %s", before)
	}
}

func drawnLazily(t tab) {
	const small = `document.querySelectorAll('.layout *').length < 4000`
	t.open(results.Merge(manyLines(5000), manyPrograms(1000)), 1200)
	t.want(small, "true")
	t.eval(`document.querySelector('main .end').scrollIntoView()`)
	t.await(`document.querySelectorAll('.entry').length > 100`)
	t.do(chromedp.SendKeys(chromedp.CSS("main input"), "-999"))
	t.want(`[...document.querySelectorAll('.entry code')].map((n) => n.textContent)`, "program-999.js")
	t.visit("1")
	t.do(chromedp.Click(chromedp.ID("next")), chromedp.KeyEvent(kb.End))
	t.shows("#output", "line 4999;timeoutimmediate")
	t.want(small, "true")
}

func fillsATallWindow(t tab) {
	t.open(manyPrograms(250), 1200)
	t.do(chromedp.EmulateViewport(1200, 9000))
	t.await(`document.querySelectorAll('nav a').length > 250`)
}
