package harness

import (
	"context"
	"slices"
	"sync"

	"evbench/harness/internal/compare"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

// Predict runs the models alone. An error is one of usage; a program's own is in its result.
func Predict(ctx context.Context, inputs []programs.Input, options Options) (results.File, error) {
	installed := sync.OnceValue(func() models.Model { return installedNode(ctx) })
	if len(options.Models) == 0 {
		go installed() // most programs will need it, and it takes as long as a small prediction
	}
	var named []modelSource
	for _, name := range options.Models {
		source, err := parseModel(name, installed)
		if err != nil {
			return results.File{}, err
		}
		named = append(named, source)
	}
	prepare(inputs, options)
	var jobs []*job
	for _, input := range inputs {
		if input.Err != nil {
			jobs = append(jobs, &job{Input: input})
			continue
		}
		for _, source := range modelsFor(input.Program, named, installed) {
			jobs = append(jobs, &job{Input: input, model: source})
		}
	}
	eachOnAllCores(jobs, func(j *job) {
		j.predict(ctx, options)
		j.close(ctx, options)
	})
	file := results.File{Schema: results.Schema, LeftOut: programs.LeftOut(inputs)}
	for _, j := range jobs {
		if j.Err == nil && j.comparison == nil {
			file.Partial = interrupted
			continue
		}
		file.Results = appendOnce(file.Results, j.result(compare.Test{}))
	}
	return file, nil
}

// appendOnce leaves out an error that another model has just reported.
func appendOnce(all []results.Result, result results.Result) []results.Result {
	if n := len(all); n > 0 && result.Model == "" && all[n-1].Error == result.Error && all[n-1].Program == result.Program {
		return all
	}
	return append(all, result)
}

// A modelSource gives a model when it is needed, so that other work need not wait while Node is asked for its version.
type modelSource func() models.Model

func fixed(model models.Model) modelSource { return func() models.Model { return model } }

func parseModel(name string, installed modelSource) (modelSource, error) {
	if name == string(runtimes.Node) {
		return installed, nil
	}
	model, err := models.Parse(name)
	return fixed(model), err
}

func modelsFor(program *programs.Program, named []modelSource, installed modelSource) []modelSource {
	if program.Page {
		return []modelSource{fixed(models.Chrome)}
	}
	if len(named) > 0 {
		return named
	}
	var suited []modelSource
	families := program.Families()
	if slices.Contains(families, runtimes.Node) {
		suited = append(suited, installed)
	}
	if slices.Contains(families, runtimes.Chrome) {
		suited = append(suited, fixed(models.Chrome))
	}
	return suited
}

// installedNode is the model of the installed build, or else of the newest release.
func installedNode(ctx context.Context) models.Model {
	if target, err := FindTarget(ctx, string(runtimes.Node), nil); err == nil {
		return target.Model
	}
	return models.NewestNode()
}
