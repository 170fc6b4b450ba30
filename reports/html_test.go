package reports

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"evbench/reports/display"
	"evbench/reports/explain"
	"evbench/results"
	"evbench/timeline"
)

func TestPage(t *testing.T) {
	for name, start := range map[string]func(*testing.T, string) browser{"Chrome": startChrome, "Firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			downloads := t.TempDir()
			browser := start(t, downloads)
			for name, test := range map[string]func(tab){
				"failures come first": failuresComeFirst, "a failure leads to its counter-example": failureLeadsToCounterExample,
				"links last": linksLast, "an unknown link says so": unknownLinkSaysSo, "frequent orderings come first": frequentComeFirst,
				"the stepper follows the keys": stepperFollowsKeys, "the keyboard gets around": keyboardGetsAround,
				"charts are to scale": chartsAreToScale, "text stays text": textStaysText, "pictures are saved": picturesAreSaved,
				"it fits a phone": fitsAPhone, "a phone shows what a step changes": phoneShowsAStep, "choices are remembered": choicesAreRemembered,
				"big reports are drawn lazily": drawnLazily, "a tall window is filled": fillsATallWindow,
			} {
				t.Run(name, func(t *testing.T) { test(tab{t, browser, downloads}) })
			}
		})
	}
}

const (
	currentLine = `$('.line.current')?.dataset.number`
	picked      = `$('#stepper select').selectedOptions[0].text`
)

// crowded has 24 orderings. The last is the most frequent, the 9th and 12th break a claim, and the 20th has no trace.
func crowded() results.Result {
	result := raceResult()
	result.Program = "crowded.js"
	race := result.Orderings
	result.Orderings = nil
	for i := range 24 {
		ordering := race[i%2]
		ordering.Lines, ordering.Sightings = append(slices.Clone(ordering.Lines), fmt.Sprint("end ", i+1)), seen(1, 0, 0.11)
		ordering.Script = fmt.Sprintf("repro/%d.cjs", i+1)
		result.Orderings = append(result.Orderings, ordering)
	}
	result.Orderings[23].Observed, result.Orderings[19].Trace = 27, nil
	result.Claims = []results.Claim{{Text: `always "a" before "b"`, Standing: results.Broken, Ordering: 9, BrokenBy: []int{9, 12}, Nearest: 2}}
	return result
}

func failuresComeFirst(t tab) {
	t.open(sample(), desktop)
	t.shows(".verdict", "ERROR", "2 failed")
	t.want(`$$('.entry .name code').map((n) => n.textContent)`, "broken.js,保存.js,wrong.js,worker.js,floor.js,race.js,late.js")
	t.follow(".entry:nth-child(3) .size")
	t.shows("main", "wrong.js", "TypeError: boom")
	t.shows(".ordering[aria-current=true]", "NOT PREDICTED", "Contradicts the model", "There are no steps")
	t.inView(".ordering[aria-current=true]")
	t.want(`performance.getEntriesByType('resource').length`, "0")
}

func failureLeadsToCounterExample(t tab) {
	t.open(fileOf(crowded()), desktop)
	t.follow(".entry .name")
	t.want(picked, "node 20.20.2, ordering 9 ✗")
	t.inView("#chosen")
	t.shows("#chosen", "end 9", `Breaks the claim always "a" before "b"`, "It parts from ordering 2")
	t.want(`$$('.ordering.fails').map((n) => n.querySelector('.side a').text + n.getAttribute('aria-current'))`, "#9true,#12false")
	t.follow("#chosen .parting")
	t.shows("#now", "the orderings part here", "setTimeout")
	t.follow("#chosen .cause a")
	t.want(picked, "node 20.20.2, ordering 2")
	t.follow("main > .remarks a")
	t.want(picked, "node 20.20.2, ordering 9 ✗")
}

func linksLast(t tab) {
	// The other run has another program of that name, and the same program in the same runtime.
	own, other := sample(), sample()
	other.Runs[0].Started = "2027-01-01T08:00:00Z"
	namesake := raceResult()
	namesake.Source += "// edited\n"
	other.Results = append([]results.Result{namesake, crowded()}, other.Results...)
	slices.Reverse(other.Results[2].Orderings)
	isThere := func() {
		t.Helper()
		t.shows("#now", "poll blocks for 1 ms", "step 3 of 4")
		t.want(`$('main').textContent.includes('edited') || $('.unknown') !== null`, "false")
		t.inView("#now")
	}
	address := t.open(own, desktop)
	t.visit("#program=race.js")
	t.follow(".ordering:last-child .walk")
	t.press(rightKey, rightKey)
	t.await(`location.hash.endsWith('&ordering=2&step=3')`)
	link := t.eval(`location.hash`)
	t.follow(`nav a[title="late.js"]`)
	t.moves(func() { t.eval(`history.back()`) })
	isThere()
	t.load(address + link)
	isThere()
	t.load(t.open(results.Merge(other, own), desktop) + link)
	isThere()
}

func unknownLinkSaysSo(t tab) {
	t.open(fileOf(raceResult()), desktop)
	for link, says := range map[string]string{
		"#3": "no page #3", "#program=gone.js": "no program gone.js", "#program=race.js&ordering=7": "no ordering 7",
		"#program=race.js&runtime=bun&ordering=1": "for bun", "#program=race.js&ordering=1&step=99": "no step 99",
	} {
		t.visit(link)
		t.shows(".unknown", says)
		t.inView(".unknown")
	}
	t.visit("#program=race.js&ordering=2")
	t.want(`$('.unknown')`, "null")
}

func frequentComeFirst(t tab) {
	const shown = `$$('.ordering').filter((n) => n.offsetHeight > 0).length`
	rarely := inChrome(raceResult())
	rarely.Orderings[0].Sightings, rarely.Orderings[1].Sightings = rarely.Orderings[1].Sightings, rarely.Orderings[0].Sightings
	t.open(fileOf(crowded(), raceResult(), rarely), desktop)
	t.visit("#program=crowded.js")
	t.inView(".findings .source")
	t.inView(".ordering")
	t.shows(".ordering", "end 24", "seen 27/50", "repro/24.cjs")
	t.shows(".findings .key", "predicted:", "seen k/n", "repro/…")
	t.want(`$('main').querySelectorAll('.remarks li').length`, "2")
	t.want(shown, "7")
	t.click(".more")
	t.want(shown, "24")
	t.want(`$$('.ordering').filter((n) => !n.querySelector('.walk')).map((n) => /end 20.*not recorded.*--ordering 20/.test(n.textContent))`, "true")
	t.want(`$('.uneven')`, "null")
	t.visit("#program=race.js")
	t.shows(".title", "their frequencies differ")
	t.want(`$$('.uneven').length`, "2")
}

func stepperFollowsKeys(t tab) {
	address := t.open(fileOf(raceResult()), desktop)
	t.visit("#program=race.js&ordering=1")
	t.shows("#queues", "setTimeout on line 1 (due at 1 ms)", "setImmediate on line 2")
	t.press(rightKey)
	t.shows("#now", "1 ms", "timers", "scheduled by the script (step 1)")
	t.shows("#stack", "report (line 4)line 1")
	t.want(currentLine, "4")
	t.press(endKey, rightKey)
	t.want(`$('#output').textContent`, "starttimeoutimmediate")
	t.press(leftKey, leftKey)
	t.want(`$('#output').textContent`, "start")
	t.want(currentLine, "3")
	t.follow(".ordering:last-child .walk")
	t.click(".kind-wait")
	t.shows("#now", "poll blocks for 1 ms", "step 3 of 4", "the marked line has the next callback")
	t.want(currentLine, "1")
	// A step that comes between a link's click and its hashchange must not take the link back.
	t.load(address + "#program=race.js&ordering=2")
	t.moves(func() { t.eval(`(location.hash = '#program=race.js&ordering=1', $('#next').click())`) })
	t.want(picked, "node 20.20.2, ordering 1")
}

func keyboardGetsAround(t tab) {
	address := t.open(fileOf(crowded()), desktop)
	t.load(address + "#program=crowded.js")
	t.press(tabKey)
	t.inView("#skip")
	t.press(enterKey)
	t.want(`document.activeElement.tagName + location.hash`, "MAIN#program=crowded.js")
	t.press(endKey)
	t.await(`scrollY + innerHeight >= document.documentElement.scrollHeight - 1 && scrollY > 0`)
	t.shows("#now", "step 1 of")
	// Afresh, since a browser may drop a key while it is still scrolling.
	t.load(address + "#program=crowded.js")
	t.eval(`scrollTo(0, 300)`)
	t.press(homeKey)
	t.await(`scrollY === 0`)
}

func chartsAreToScale(t tab) {
	const box = `((selector) => $(selector).getBoundingClientRect())`
	result, slow := raceResult(), inChrome(raceResult())
	result.Delays = []results.Delay{measured(1, 100, 105, 110.7, results.Agrees)}
	slow.Delays = []results.Delay{measured(1, 100, 105, 130.7, results.Agrees)}
	t.open(fileOf(result, slow), desktop)
	t.visit("#program=race.js")
	t.want(`(`+box+`('.share').width / `+box+`('.meter').width).toFixed(2)`, "0.82")
	// The first bins start at 110 and 130 ms, so 105 is a half and a sixth of the way from 100.
	const along = `(chart, x = (s, name) => chart.querySelector(s).getAttribute(name)) =>
		((x('.bin', 'x') - x('.asked line', 'x1')) / (x('.predicted line', 'x1') - x('.asked line', 'x1'))).toFixed(1)`
	t.want(`$$('.timer').map((chart) => (`+along+`)(chart))`, "2.0,6.0")
	t.want(`new Set($$('.predicted line').map((n) => n.getAttribute('x1'))).size`, "1")
	t.shows("main > .card:last-child .key", "code ahead:", "p95:")
}

func textStaysText(t tab) {
	text := `</script><img src=x onerror="document.title='ran'"><!--` + "\u202e\x1b[2J\xff"
	t.open(saturated(text), desktop)
	t.shows("main", display.Visible(text))
	t.follow(".entry:nth-child(2) .name")
	for _, part := range []string{".title", ".lines", ".source", ".script", "#chosen", "#output", "#stack", "#queues", ".names"} {
		t.shows(part, display.Visible(text))
	}
	t.want(`document.images.length + $$('.unknown').length`, "0")
	t.want(`$('.layout').textContent.includes('\u202e')`, "false")
	t.want(`$$('a').every((a) => /^(#|data:image\/svg\+xml,)/.test(a.getAttribute('href')))`, "true")
	t.view(t.eval(`decodeURIComponent($('.picture').href.replace(/.*?,/, ''))`))
	t.want(`[...new Set($$('*').map((n) => n.tagName))].sort()`, "circle,line,rect,style,svg,text,title")
	t.shows("title", display.Visible(text))
}

func picturesAreSaved(t tab) {
	result := raceResult()
	t.open(fileOf(result), desktop)
	t.visit("#program=race.js&ordering=2")
	t.want(`$$('.picture').map((a) => a.download)`, "race-2.svg,race-2-against-1.svg")
	parting, _ := explain.Cause(result, 2)
	picture := t.save(".picture + .picture", "race-2-against-1.svg")
	if want := explain.Picture(result, 2, parting, explain.Folded); picture != want {
		t.Errorf("the page saves\n%s\nwhere explain draws\n%s", picture, want)
	}
	t.view(picture)
	t.want(`$$('text').every((n) => n.getBBox().x >= 0 && n.getBBox().x + n.getBBox().width <= $('svg').viewBox.baseVal.width)`, "true")
	t.want(`$$('.band').length`, "2")
}

func fitsAPhone(t tab) {
	const overflows = `document.documentElement.scrollWidth > innerWidth`
	file := sample()
	file.Results[0].Program = strings.Repeat("long", 40)
	t.open(file, screen{360, 800})
	t.want(overflows, "false")
	for link := range strings.SplitSeq(t.eval(`$$('.entry .name').map((a) => a.hash).join(' ')`), " ") {
		t.visit(link)
		t.want(overflows, "false")
	}
}

func phoneShowsAStep(t tab) {
	result := manyLines(20).Results[0]
	result.Source += strings.Repeat("// more\n", 40)
	waiting := func(api string) []results.Waiting {
		return []results.Waiting{{API: api, Place: timeline.Place{Line: 1}, DueMS: new(1.0)}, {API: api, Place: timeline.Place{Line: 2}}}
	}
	result.Orderings[0].Trace.Steps[1].Queues = []results.Queue{
		{Name: "ticks", Waiting: waiting("nextTick")}, {Name: "timers", Waiting: waiting("setTimeout")}, {Name: "thread pool", Waiting: waiting("readFile")},
	}
	t.open(fileOf(result), phone)
	t.visit("#program=race.js&ordering=1&step=1&print=21")
	t.click("#next")
	t.shows("#output .fresh", "timeout")
	for _, part := range []string{"#next", "#now", ".line.current", "#output", "#queues"} {
		t.inView(part)
	}
	t.click("#output button")
	t.want(`$$('.printed').length`, "22")
}

func choicesAreRemembered(t tab) {
	const background, listed = `getComputedStyle(document.body).backgroundColor`, `$$('.entry code').map((n) => n.textContent)`
	file := manyPrograms(9)
	file.Results[0].Program = "07-100-against-105.js"
	address := t.open(file, desktop)
	before := t.eval(background)
	t.click("#theme")
	t.click("main input")
	t.write("100 Against 105")
	t.want(listed, "07-100-against-105.js")
	t.load(address)
	t.want(listed, "07-100-against-105.js")
	t.shows("nav", "1 of 10 programs match")
	if t.eval(background) == before {
		t.Errorf("the background is back at %s", before)
	}
}

func drawnLazily(t tab) {
	const small = `$$('.layout *').length < 4000`
	t.open(results.Merge(manyLines(5000), manyPrograms(1000)), desktop)
	t.want(small, "true")
	t.eval(`$('main .end').scrollIntoView()`)
	t.await(`$$('.entry').length > 100`)
	t.click("main input")
	t.write("-999")
	t.want(`$$('.entry code').map((n) => n.textContent)`, "program-999.js")
	t.visit("#program=race.js")
	t.click("#next")
	t.press(endKey)
	t.shows("#output", "line 4999;timeoutimmediate")
	t.want(small, "true")
}

func fillsATallWindow(t tab) {
	t.open(manyPrograms(250), screen{1200, 9000})
	t.await(`$$('nav a').length > 250`)
}
