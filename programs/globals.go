package programs

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// A globalUses walks a syntax tree to tell the runtime's globals that a program
// needs from those that it only uses after a typeof test.
type globalUses struct {
	// globals are the names of interest.
	globals []string
	// tested are operands of typeof, and unguarded are used whatever such a test says.
	tested, unguarded map[string]bool
	// flags are variables and functions that keep a test, as isNode does.
	flags map[string]bool
	// tests counts the tests met so far, and depth the guards around the current node.
	tests, depth int
}

// neededGlobals lists the runtime's globals that a program cannot do without. One that it tests
// for and then uses anyway counts only if no other does, since the program may supply it itself.
func neededGlobals(tree *js.AST, undeclared []string) []string {
	uses := globalUses{tested: map[string]bool{}, unguarded: map[string]bool{}, flags: map[string]bool{}}
	uses.globals = slices.DeleteFunc(strings.Fields(nodeGlobals+" "+browserGlobals), func(name string) bool {
		return !slices.Contains(undeclared, name)
	})
	js.Walk(&uses, tree)
	var untested, unguarded []string
	for name := range uses.unguarded {
		unguarded = append(unguarded, name)
		if !uses.tested[name] {
			untested = append(untested, name)
		}
	}
	if len(untested) > 0 {
		return untested
	}
	return unguarded
}

func (u *globalUses) Exit(js.INode) {}

func (u *globalUses) Enter(node js.INode) js.IVisitor {
	switch n := node.(type) {
	case *js.Var:
		u.use(n)
	case *js.UnaryExpr:
		name, isGlobal := u.global(n.X)
		if n.Op != js.TypeofToken || !isGlobal {
			return u
		}
		u.tested[name] = true
		u.tests++
	case *js.IfStmt:
		u.branch(n.Cond, n.Body, n.Else)
	case *js.CondExpr:
		u.branch(n.Cond, n.X, n.Y)
	case *js.BinaryExpr:
		if n.Op != js.AndToken && n.Op != js.OrToken {
			return u
		}
		u.branch(n.X, n.Y)
	case *js.BindingElement:
		js.Walk(u, n.Binding)
		variable, _ := n.Binding.(*js.Var)
		u.define(variable, n.Default)
	case *js.FuncDecl:
		js.Walk(u, &n.Params)
		u.define(n.Name, &n.Body)
	default:
		return u
	}
	return nil
}

func (u *globalUses) use(variable *js.Var) {
	if name, isGlobal := u.global(variable); isGlobal && u.depth == 0 {
		u.unguarded[name] = true
	} else if u.flags[name] {
		u.tests++
	}
}

func (u *globalUses) global(expression js.IExpr) (name string, isGlobal bool) {
	switch e := expression.(type) {
	case *js.GroupExpr:
		return u.global(e.X)
	case *js.Var:
		for e.Link != nil {
			e = e.Link
		}
		return string(e.Data), e.Decl == js.NoDecl && slices.Contains(u.globals, string(e.Data))
	}
	return "", false
}

// walk reports whether the node holds a test.
func (u *globalUses) walk(node js.INode) bool {
	before := u.tests
	js.Walk(u, node)
	return u.tests > before
}

func (u *globalUses) define(variable *js.Var, value js.INode) {
	if u.walk(value) && variable != nil {
		u.flags[string(variable.Name())] = true
	}
}

func (u *globalUses) branch(condition js.INode, branches ...js.INode) {
	if u.walk(condition) {
		u.depth++
		defer func() { u.depth-- }()
	}
	for _, branch := range branches {
		js.Walk(u, branch)
	}
}
