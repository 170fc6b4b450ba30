package browser

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"evbench/models/internal/engine"
	"evbench/models/internal/execution"
)

// scriptPage is the page that loads a program which is not HTML itself.
const scriptPage = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body><script></script>`

// A document is the program's page, parsed.
type document struct {
	// nodes is in document order.
	nodes   []node
	scripts []*script
	// inline holds the inline modules by the names that they are imported under.
	inline map[string]engine.Code
	// missing names something in the markup that the model lacks.
	missing string
	// watched says that the program may be able to tell how far the page has loaded.
	watched bool
}

// A node is what js/markup.js builds one from.
type node struct {
	// Parent is an index, or -1 at the top. Name is a tag, "#text" or "#comment".
	Parent     int
	Name, Text string
	Attributes [][2]string `json:",omitempty"`
}

type script struct {
	// element is its index among the nodes, and end that of the first node after it.
	element, end           int
	module, deferred, soon bool
	// address is nil for an inline script.
	address *url.URL
	// A classic script has code, and a module a name. One that cannot be loaded has neither.
	code engine.Code
	name string
}

func readDocument(realm *execution.Realm, site *site) (*document, error) {
	program := realm.Program
	d := &document{inline: map[string]engine.Code{}, watched: program.Page || watchesLoading(program.Source)}
	source := scriptPage
	if program.Page {
		source = strings.ReplaceAll(program.Source, "\r\n", "\n")
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, &engine.SyntaxError{File: program.Path, Message: err.Error()}
	}
	d.nodes = flatten(nil, -1, slices.Collect(root.ChildNodes()))
	if !program.Page {
		element := &d.nodes[len(d.nodes)-1]
		element.Attributes = [][2]string{{"src", site.main.String()}}
		if program.Module {
			element.Attributes = append(element.Attributes, [2]string{"type", "module"})
		}
	}
	reader := scriptReader{document: d, realm: realm, site: site, source: source}
	for i, n := range d.nodes {
		if bad := reader.read(i); bad != nil {
			return nil, bad
		}
		if n.loadsSomething() {
			d.missing = "<" + n.Name + ">"
		}
	}
	return d, nil
}

func watchesLoading(source string) bool {
	return slices.ContainsFunc([]string{"load", "Load", "ready", "pageshow", "import"}, func(word string) bool { return strings.Contains(source, word) })
}

func flatten(nodes []node, parent int, siblings []*html.Node) []node {
	for _, n := range siblings {
		switch n.Type {
		case html.TextNode:
			nodes = append(nodes, node{Parent: parent, Name: "#text", Text: n.Data})
		case html.CommentNode:
			nodes = append(nodes, node{Parent: parent, Name: "#comment", Text: n.Data})
		case html.ElementNode:
			element := node{Parent: parent, Name: n.Data}
			for _, attribute := range n.Attr {
				element.Attributes = append(element.Attributes, [2]string{attribute.Key, attribute.Val})
			}
			nodes = flatten(append(nodes, element), len(nodes), slices.Collect(n.ChildNodes()))
		}
	}
	return nodes
}

func (n node) attribute(name string) (string, bool) {
	for _, attribute := range n.Attributes {
		if attribute[0] == name {
			return attribute[1], true
		}
	}
	return "", false
}

func (n node) isVisible() bool { return n.Name != "#text" || strings.TrimSpace(n.Text) != "" }

// loadsSomething reports whether an element fetches a resource that events or scripts wait for, or is inert.
func (n node) loadsSomething() bool {
	_, hasSource := n.attribute("src")
	relation, _ := n.attribute("rel")
	return n.Name == "iframe" || n.Name == "template" || n.Name == "base" ||
		hasSource && n.Name != "script" || n.Name == "link" && strings.Contains(relation, "stylesheet")
}

func (p *page) encodeNodes(nodes []node) engine.Value {
	text, _ := json.Marshal(append([]node{}, nodes...)) // strings and numbers always encode
	return p.vm.String(string(text))
}

// hostParseFragment takes a tag and the markup for such an element's children.
func (p *page) hostParseFragment(args engine.Args) engine.Value {
	tag := p.vm.Text(args.At(0))
	context := &html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))}
	children, err := html.ParseFragment(strings.NewReader(p.vm.Text(args.At(1))), context)
	if err != nil {
		p.x.Unmodelled("innerHTML: " + err.Error())
	}
	nodes := flatten(nil, -1, children)
	if i := slices.IndexFunc(nodes, node.loadsSomething); i >= 0 {
		p.x.Unmodelled("<" + nodes[i].Name + ">")
	}
	return p.encodeNodes(nodes)
}
