// Package document parses a page and compiles its scripts, once for all executions.
package document

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evbench/models/internal/browser/site"
	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// scriptPage is the page that loads a program which is not HTML itself.
const scriptPage = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body><script></script>`

// A Document is the program's page, parsed.
type Document struct {
	// Nodes is in document order.
	Nodes   []Node
	Scripts []*Script
	Sheets  []*Sheet
	Imports ImportMap
	// Inline holds the inline modules by the names that they are imported under.
	Inline map[string]engine.Code
	// Missing names something in the markup that the model lacks.
	Missing string
	// Watched says that the program may be able to tell how far the page has loaded.
	Watched bool
}

// A Node is what js/markup.js builds one from.
type Node struct {
	// Parent is an index, or -1 at the top. Name is a tag, "#text" or "#comment".
	Parent     int
	Name, Text string
	Attributes [][2]string `json:",omitempty"`
}

// A Script is a script element that will run.
type Script struct {
	// Element is its index among the nodes, and End that of the first node after it.
	Element, End            int
	Module, Deferred, Async bool
	// Address is nil for an inline script.
	Address *url.URL
	// A classic script has Code, and a module a Name. One that cannot be loaded has neither.
	Code engine.Code
	Name string

	download *Download
}

// Read parses the program's page, or makes one that loads it. A syntax error is an *engine.SyntaxError.
func Read(realm *execution.Realm, server *site.Site) (*Document, error) {
	program := realm.Program
	d := &Document{Inline: map[string]engine.Code{}, Watched: slices.ContainsFunc(loadingWords, realm.Graph.MayUse)}
	source := scriptPage
	if program.Page {
		source = strings.ReplaceAll(program.Source, "\r\n", "\n")
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, &engine.SyntaxError{File: program.Path, Message: err.Error()}
	}
	d.Nodes = flatten(nil, -1, slices.Collect(root.ChildNodes()))
	if !program.Page {
		element := &d.Nodes[len(d.Nodes)-1]
		element.Attributes = [][2]string{{"src", server.Main.String()}}
		if program.Module {
			element.Attributes = append(element.Attributes, [2]string{"type", "module"})
		}
	}
	reader := scriptReader{Document: d, realm: realm, server: server, source: source}
	for i, n := range d.Nodes {
		if d.isWithin(i, "template") {
			if n.Name == "script" || n.linksToSheet() || n.loadsSomething() {
				d.Missing = "<" + n.Name + "> in a <template>"
			}
			continue
		}
		if bad := reader.read(i); bad != nil {
			return nil, bad
		}
		d.readSheet(i, server)
		if n.loadsSomething() {
			d.Missing = "<" + n.Name + ">"
		}
	}
	return d, nil
}

// loadingWords are in any program that can see the order of the loading events.
var loadingWords = []string{"load", "Load", "ready", "pageshow", "import"}

func flatten(nodes []Node, parent int, siblings []*html.Node) []Node {
	for _, n := range siblings {
		switch n.Type {
		case html.TextNode:
			nodes = append(nodes, Node{Parent: parent, Name: "#text", Text: n.Data})
		case html.CommentNode:
			nodes = append(nodes, Node{Parent: parent, Name: "#comment", Text: n.Data})
		case html.ElementNode:
			element := Node{Parent: parent, Name: n.Data}
			for _, attribute := range n.Attr {
				element.Attributes = append(element.Attributes, [2]string{attribute.Key, attribute.Val})
			}
			nodes = flatten(append(nodes, element), len(nodes), slices.Collect(n.ChildNodes()))
		}
	}
	return nodes
}

func (n Node) attribute(name string) (string, bool) {
	for _, attribute := range n.Attributes {
		if attribute[0] == name {
			return attribute[1], true
		}
	}
	return "", false
}

// IsVisible is false of the white space between two tags.
func (n Node) IsVisible() bool { return n.Name != "#text" || strings.TrimSpace(n.Text) != "" }

// textOf is the text in a script or style element.
func (d *Document) textOf(index int) string {
	if index+1 < len(d.Nodes) && d.Nodes[index+1].Parent == index {
		return d.Nodes[index+1].Text
	}
	return ""
}

func (d *Document) isWithin(index int, tag string) bool {
	for at := d.Nodes[index].Parent; at >= 0; at = d.Nodes[at].Parent {
		if d.Nodes[at].Name == tag {
			return true
		}
	}
	return false
}

// loadsSomething reports whether an element fetches, or changes the address of, something other than a script or a sheet.
func (n Node) loadsSomething() bool {
	_, hasSource := n.attribute("src")
	return n.Name == "iframe" || n.Name == "base" || hasSource && n.Name != "script"
}

// Encode gives nodes to js/markup.js.
func Encode(nodes []Node) string {
	text, _ := json.Marshal(append([]Node{}, nodes...)) // strings and numbers always encode
	return string(text)
}

// ParseFragment parses the markup for the children of an element with a tag. Missing names what the model lacks for them.
func ParseFragment(tag, markup string) (nodes []Node, missing string) {
	context := &html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))}
	children, err := html.ParseFragment(strings.NewReader(markup), context)
	if err != nil {
		return nil, "innerHTML: " + err.Error()
	}
	nodes = flatten(nil, -1, children)
	if i := slices.IndexFunc(nodes, func(n Node) bool { return n.loadsSomething() || n.linksToSheet() }); i >= 0 {
		return nil, "<" + nodes[i].Name + ">"
	}
	return nodes, ""
}
