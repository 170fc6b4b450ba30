package chrome

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
)

// uses says which APIs a program names. Reading its text costs a trial nothing
// and cannot be seen from the page, and a false match only makes trials slower.
type uses struct {
	Fetch       bool `json:"fetch,omitzero"`
	XHR         bool `json:"xhr,omitzero"`
	Broadcast   bool `json:"broadcast,omitzero"`
	AbortSignal bool `json:"abortSignal,omitzero"`
	Stack       bool `json:"stack,omitzero"`
	Messages    bool `json:"messages,omitzero"`
	// Untracked APIs can queue a task at a time that the probe cannot know.
	Untracked bool `json:"untracked,omitzero"`
	// Unbounded is the first of them whose work the server cannot see either, so that any silence may be too short.
	Unbounded string `json:"-"`
	// State is anything that could reach the next page in the same window.
	State bool `json:"-"`
	// Frames covers all that depends on the phase of the frame clock.
	Frames bool `json:"-"`
	// Loading covers the events and states of a page that is loading.
	Loading bool `json:"-"`
}

// Names that are also plain words count only where they are used as the API is.
const (
	stateNames = `\b(localStorage|sessionStorage|indexedDB|cookieStore|SharedWorker|serviceWorker|` +
		`(on)?(beforeunload|unload|pagehide|visibilitychange))\b|` +
		`\.cookie\b|\b(caches|history)\.\w|\bnavigator\.(storage|locks)|\bwindow\.open\b`
	unboundedNames = `\b(indexedDB|cookieStore|serviceWorker|(Intersection|Resize|Performance|Reporting)Observer|` +
		`FileReader|toBlob|createImageBitmap|FontFace|WebSocket|EventSource|RTC\w+|\w+ompressionStream|WebAssembly|` +
		`waitAsync|FinalizationRegistry|startViewTransition|contentWindow|srcdoc)\b|` +
		`\bnew\s+(\w+\.)?(\w*Worker|\w*Audio\w*|Notification)\b|\.subtle\b|\b(caches|Notification|navigator\.\w+)\.\w+|` +
		`<(iframe|video|audio)\b|['"]iframe['"]`
	untrackedNames = unboundedNames + `|\b(onscroll|ontoggle|(on)?((animation|transition)(start|end|run|iteration|cancel)|hashchange|popstate))\b|` +
		`\bnew\s+(\w+\.)?(Animation|Blob|File|Image)\b|\.(animate|blob|fonts)\b|\bimport\s*\(|\.src\s*=|` +
		`['"](src|link|scroll|scrollend|toggle|selectionchange)['"]|<img\b`
	loadingNames = `DOMContentLoaded|readystatechange|document\.(readyState|write)|pageshow|onload\b|['"\x60]load['"\x60]`
)

type usePatterns struct{ fetch, xhr, broadcast, abortSignal, untracked, unbounded, state, frames, loading *regexp.Regexp }

var patterns = sync.OnceValue(func() usePatterns {
	return usePatterns{
		fetch:       regexp.MustCompile(`fetch|Response|Request\b`),
		xhr:         regexp.MustCompile(`XMLHttpRequest`),
		broadcast:   regexp.MustCompile(`BroadcastChannel`),
		abortSignal: regexp.MustCompile(`AbortSignal`),
		untracked:   regexp.MustCompile(untrackedNames),
		unbounded:   regexp.MustCompile(unboundedNames),
		state:       regexp.MustCompile(stateNames),
		loading:     regexp.MustCompile(loadingNames),
		frames:      regexp.MustCompile(`request(AnimationFrame|IdleCallback)`),
	}
})

// with adds the APIs that text names.
func (u uses) with(text string) uses {
	p := patterns()
	return uses{
		Fetch:       u.Fetch || p.fetch.MatchString(text),
		XHR:         u.XHR || p.xhr.MatchString(text),
		Broadcast:   u.Broadcast || p.broadcast.MatchString(text),
		AbortSignal: u.AbortSignal || p.abortSignal.MatchString(text),
		Stack:       u.Stack || strings.Contains(text, "stack"),
		Messages:    u.Messages || strings.Contains(text, "postMessage"),
		Untracked:   u.Untracked || p.untracked.MatchString(text),
		Unbounded:   cmp.Or(u.Unbounded, strings.Trim(p.unbounded.FindString(text), `.<'"`)),
		State:       u.State || p.state.MatchString(text),
		Loading:     u.Loading || p.loading.MatchString(text),
		Frames:      u.Frames || p.frames.MatchString(text),
	}
}
