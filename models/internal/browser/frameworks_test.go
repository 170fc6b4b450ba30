package browser_test

import (
	"slices"
	"testing"
)

// delegating marks a root, listens on it, keeps props and copies events in the way that React does.
const delegating = `
const key = Math.random().toString(36).slice(2);
function mount(root, props) {
  root['__reactContainer$' + key] = root['_reactListening' + Math.random().toString(36).slice(2)] = true;
  function deliver(name, event) {
    const handler = event.target['__reactProps$' + key][name], copy = { _reactName: name, nativeEvent: event };
    if (!handler) return;
    for (const field of ['type', 'clientX', 'timeStamp', 'pressure']) copy[field] = event[field];
    handler(copy);
  }
  for (const name of ['onClick', 'onMouseOver', 'onTransitionEnd']) root.addEventListener(name.slice(2).toLowerCase(), deliver.bind(null, name));
  root.appendChild(document.createElement('button'))['__reactProps$' + key] = props;
}`

func delegatedPage(props string) files {
	return files{"library.js": delegating, "main.html": `<!-- evbench: click button at 50ms --><div id=root></div>
<script src=library.js></script><script>const log = console.log; mount(root, ` + props + `)</script>`}
}

func TestADelegatedClickIsPredictedWithoutSampling(t *testing.T) {
	prediction := predict(t, delegatedPage(`{ onClick: (event) => log(event.type) }`))
	if got := orders(prediction); !prediction.Complete() || !slices.Equal(got, []string{"click"}) {
		t.Errorf("got %q, missing %v, sampled %v", got, prediction.Missing, prediction.Sampled)
	}
	if !predict(t, delegatedPage(`{ onClick: () => log(Math.random() < 0.5) }`)).Sampled {
		t.Error("the page's own draw was not sampled")
	}
}

func TestWhatAPageUsesIsStillRefused(t *testing.T) {
	page := func(markup string) files {
		return files{"main.html": markup, "a.css": "p.off:not(.on) { display: none }"}
	}
	for api, site := range map[string]files{
		"MouseEvent.clientX":                  delegatedPage(`{ onClick: (event) => log(typeof event.clientX) }`),
		"Event.timeStamp":                     delegatedPage(`{ onClick: (event) => log(typeof event.nativeEvent.timeStamp) }`),
		"the mouseover event of a real click": delegatedPage(`{ onMouseOver: log }`),
		"the transitionend event":             delegatedPage(`{ onTransitionEnd: log }`),

		"@import in a style sheet":                       page(`<style>@import "a.css";</style>`),
		"a style sheet from https://example.com/a.css":   page(`<link rel=stylesheet href="https://example.com/a.css">`),
		"a link to a style sheet for (max-width: 600px)": page(`<link rel=stylesheet href=a.css media="(max-width: 600px)">`),
		"an import map after a module":                   page(`<script type=module>1</script><script type=importmap>{}</script>`),

		"the focus of an element that may be hidden, disabled or removed": page(
			`<link rel=stylesheet href=a.css><p class=off><input id=field></p><script>field.focus()</script>`),
	} {
		if missing := predict(t, site).Missing; missing == nil || missing.API != api {
			t.Errorf("got %+v, want %s", missing, api)
		}
	}
}

func TestWhatLoadingWaitsFor(t *testing.T) {
	const listen = `<!-- evbench: url /slow.css takes 100ms --><!-- evbench: url /slow.js takes 100ms body 0 -->
<script>const log = console.log; for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, () => log(type)); setTimeout(log, 40, 'timer')</script>`
	page := func(markup string) files { return files{"main.html": listen + markup, "a.js": "log('script')"} }
	checkPairs(t, map[string]pair{
		"only the load event waits for a sheet": {
			page(`<link rel=stylesheet href=slow.css>`), "DOMContentLoaded timer load", "DOMContentLoaded load timer",
		},
		"a deferred script waits for a sheet": {
			page(`<link rel=stylesheet href=slow.css><script defer src=a.js></script>`), "timer script DOMContentLoaded load", "script DOMContentLoaded timer load",
		},
		"no script waits for a sheet for print": {
			page(`<link rel=stylesheet media=print href=slow.css><script>log('script')</script>`), "script DOMContentLoaded timer load", "timer script DOMContentLoaded load",
		},
		"a module waits for its imports": {
			page(`<script type=module>import './slow.js'; log('script')</script>`), "timer script DOMContentLoaded load", "script DOMContentLoaded load timer",
		},
	})
}
