package document

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"evbench/internal/lazy"
	"evbench/models/internal/browser/site"
)

// A Sheet is a style element, or a link to a style sheet.
type Sheet struct {
	// Element is its index among the nodes, and End that of the first node after it.
	Element, End int
	// Address is nil for a style element.
	Address *url.URL
	// Text has no comments, and is empty if the request has Failed.
	Text   string
	Failed bool
	// Blocks says that scripts wait for it. InBody says that the parser does too, and otherwise frames do.
	Blocks, InBody bool
	// Heard says that its markup has a handler for its load or error event.
	Heard bool
	// Fetches says that it names images or fonts, of which the slowest is declared to take FetchesTake.
	Fetches     bool
	FetchesTake time.Duration
}

var (
	cssComment = lazy.Regexp(`(?s)/\*.*?\*/`)
	cssAddress = lazy.Regexp(`(?i)url\(\s*["']?([^"')]*)`)
)

func (n Node) linksToSheet() bool {
	relation, _ := n.attribute("rel")
	return n.Name == "link" && slices.Contains(strings.Fields(strings.ToLower(relation)), "stylesheet")
}

// readSheet adds a node to the sheets, if it is one.
func (d *Document) readSheet(index int, server *site.Site) {
	element := d.Nodes[index]
	reference, _ := element.attribute("href")
	isLink := element.linksToSheet() && strings.TrimSpace(reference) != ""
	if !isLink && element.Name != "style" {
		return
	}
	s, base := &Sheet{Element: index, End: index + 1, Text: d.textOf(index), InBody: d.isWithin(index, "body")}, server.Main
	if s.Text != "" {
		s.End++
	}
	s.Heard = slices.ContainsFunc(element.Attributes, func(a [2]string) bool { return a[0] == "onload" || a[0] == "onerror" })
	d.Sheets = append(d.Sheets, s)
	if isLink {
		if d.readLink(s, reference, server); s.Address == nil {
			return
		}
		base = s.Address
	}
	s.Text = cssComment().ReplaceAllString(s.Text, "")
	if strings.Contains(strings.ToLower(s.Text), "@import") {
		d.Missing = "@import in a style sheet"
	}
	for _, match := range cssAddress().FindAllStringSubmatch(s.Text, -1) {
		s.Fetches = s.Fetches || !strings.HasPrefix(match[1], "data:")
		if address := site.Resolve(base, match[1]); address != nil {
			s.FetchesTake = max(s.FetchesTake, server.Get(address).Takes)
		}
	}
}

func (d *Document) readLink(s *Sheet, reference string, server *site.Site) {
	element := d.Nodes[s.Element]
	media, _ := element.attribute("media")
	media = strings.ToLower(strings.TrimSpace(media))
	relation, _ := element.attribute("rel")
	_, disabled := element.attribute("disabled")
	_, checked := element.attribute("integrity")
	s.Address = site.Resolve(server.Main, reference)
	switch {
	case s.Address == nil:
		d.Missing = "a style sheet from " + reference
		return
	case !slices.Contains([]string{"", "all", "screen", "print"}, media):
		d.Missing = "a link to a style sheet for " + media
	case disabled, checked, len(strings.Fields(relation)) > 1:
		d.Missing = "a link to a style sheet that Chrome may not apply"
	}
	response := server.Get(s.Address)
	s.Blocks, s.Failed = media != "print", !response.Found
	switch {
	case response.Found && !strings.HasPrefix(response.ContentType(), "text/css"):
		d.Missing = "a style sheet whose name does not end in .css"
	case response.Found:
		s.Text = response.Body
	}
}
