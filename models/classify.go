package models

import (
	"strings"

	"evbench/models/internal/engine"
	"evbench/programs"
	"evbench/programs/modules"
)

// Classify settles whether an ambiguous file is an ES module, which takes an engine to parse it.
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
	program.Module = modules.Module == modules.Detect(func(reading modules.Format) int {
		source, goal := program.Source, engine.Module
		if reading == modules.CommonJS {
			source, goal = programs.AsCommonJS(source), engine.Script
		}
		_, bad := vm.Compile(source, program.Path, goal)
		return bad.LineOrZero()
	})
	return nil
}
