package chrome

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnnouncingAddsNothingButItsCall(t *testing.T) {
	pieces := []string{"<script>", "<SCRIPT type=module>", "<script type=text/plain>", "</script>", "<!--", "-->", "<p a='", "'>", "\n", "\r\n", "&amp;", "字", "<textarea>", "<"}
	rapid.Check(t, func(t *rapid.T) {
		page := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		if got := strings.ReplaceAll(announceInline(page, ""), announce(""), ""); got != page {
			t.Fatalf("%q became %q", page, got)
		}
	})
}

func TestAnnounceKeepsTheScriptsMode(t *testing.T) {
	for source, strict := range map[string]bool{
		"// a\n/* b */ \"use strict\"\nf()": true,
		"'other'; 'use strict';":            true,
		"// 'use strict'\nf()":              false,
		"/* a */ f(); /* b */ 'use strict'": false,
	} {
		if got := strings.HasPrefix(announce(source), "'use strict';"); got != strict {
			t.Errorf("%q: strict is %v", source, got)
		}
	}
}

func TestPlainWordsAreNotTakenForAPIs(t *testing.T) {
	for source, want := range map[string]uses{
		`function animate() { console.log('Worker', 'Animation', 'File', 'cookie') }`: {},
		`new Worker(url)`:       {Untracked: true, Unbounded: "new Worker"},
		`box.animate([], 1)`:    {Untracked: true},
		`indexedDB.open('a')`:   {Untracked: true, Unbounded: "indexedDB", State: true},
		`document.cookie = 'a'`: {State: true},
	} {
		if got := (uses{}).with(source); got != want {
			t.Errorf("%s: got %+v, want %+v", source, got, want)
		}
	}
}
