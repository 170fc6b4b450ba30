package models

import (
	"strings"

	"evbench/models/internal/engine"
	"evbench/programs"
)

// Classify settles whether an ambiguous file is an ES module, as Node does: it
// is one if it parses only as one. If it parses as neither, the reading that gets further wins.
func Classify(program *programs.Program) (err error) {
	defer refuseTooLarge(program, &err)
	mentions := func(word string) bool { return strings.Contains(program.Source, word) }
	if !program.Ambiguous || !mentions("import") && !mentions("export") && !mentions("await") {
		return nil
	}
	vm, err := engine.New()
	if err != nil {
		return err
	}
	defer vm.Close()
	if _, asScript := vm.Compile(programs.AsCommonJS(program.Source), program.Path, engine.Script); asScript != nil {
		_, asModule := vm.Compile(program.Source, program.Path, engine.Module)
		program.Module = asModule == nil || asModule.Line > asScript.Line
	}
	return nil
}
