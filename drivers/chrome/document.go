package chrome

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"evbench/internal/lazy"
)

// pageHead opens the page that loads a script. The icon saves a request.
const pageHead = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>`

var strictPrologue = lazy.Regexp(`^(\s|//.*\n|/\*([^*]|\*+[^*/])*\*+/|'[^'\n]*';?|"[^"\n]*";?)*?('use strict'|"use strict")`)

// announce makes a script tell the probe that it has started.
func announce(source string) string { return prepend(hook+"start();", source) }

// prepend puts one line of code ahead of a script. Its line numbers and its strict mode stay as they are.
func prepend(code, source string) string {
	if rest, ok := strings.CutPrefix(source, "#!"); ok {
		source = "//" + rest
	}
	if strictPrologue().MatchString(source) {
		return `'use strict';` + code + source
	}
	return code + source
}

// scriptTag loads the script at an address that is already escaped.
func scriptTag(address string, module bool) string {
	if module {
		return `<script type="module" src="` + html.EscapeString(address) + `"></script>`
	}
	return `<script src="` + html.EscapeString(address) + `"></script>`
}

// announceInline applies announce to the inline scripts of a page, and puts
// markup ahead of the first script. All else is copied byte for byte.
func announceInline(page, markup string) string {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(page))
	inScript := false
	for {
		kind := tokens.Next()
		raw := string(tokens.Raw())
		if kind == html.ErrorToken {
			return out.String() + raw
		}
		if inScript && kind == html.TextToken {
			raw = announce(raw)
		}
		inScript = kind == html.StartTagToken && isJavaScript(tokens.Token())
		if inScript {
			raw, markup = markup+raw, ""
		}
		out.WriteString(raw)
	}
}

func isJavaScript(tag html.Token) bool {
	return tag.Data == "script" && !slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool {
		value := strings.ToLower(strings.TrimSpace(a.Val))
		return a.Key == "type" && value != "" && value != "module" &&
			!strings.HasSuffix(value, "/javascript") && !strings.HasSuffix(value, "/ecmascript")
	})
}
