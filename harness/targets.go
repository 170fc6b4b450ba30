package harness

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"evbench/drivers"
	"evbench/drivers/chrome"
	nodedriver "evbench/drivers/node"
	"evbench/models"
	"evbench/programs"
	"evbench/results"
	"evbench/runtimes"
)

// A Target is a real runtime and the model that it is held against.
type Target struct {
	drivers.Runtime
	Model models.Model
	// Borrowed says that the runtime has no model of its own, and that none was named for it.
	Borrowed bool
}

// FindTarget takes KIND or KIND=PATH. A model name applies if it is of the runtime's family.
func FindTarget(ctx context.Context, spec string, modelNames []string) (Target, error) {
	kind, path := runtimes.Split(spec)
	found, err := drivers.Find(ctx, kind, path)
	if err != nil {
		return Target{}, err
	}
	model, err := modelOf(ctx, found, modelNames)
	named := slices.ContainsFunc(modelNames, func(name string) bool { return strings.HasPrefix(name, string(kind.Family())) })
	return Target{Runtime: found, Model: model, Borrowed: kind != kind.Family() && !named}, err
}

func modelOf(ctx context.Context, found drivers.Runtime, modelNames []string) (models.Model, error) {
	for _, name := range modelNames {
		if strings.HasPrefix(name, string(found.Kind.Family())+"@") {
			return models.Parse(name)
		}
	}
	switch found.Kind {
	case runtimes.Chrome:
		return models.ChromeAt(found.Version)
	case runtimes.Firefox:
		return models.Chrome, nil
	case runtimes.Node:
		libuv, err := nodedriver.Libuv(ctx, found)
		if err != nil {
			return nil, err
		}
		return models.Node(found.Version, libuv)
	}
	return models.NewestNode(), nil
}

// Open starts the runtime's driver.
func (t Target) Open(ctx context.Context, nodeFlags []string) (drivers.Driver, error) {
	if t.Kind == runtimes.Chrome {
		return chrome.New(ctx, t.Runtime)
	}
	if t.Kind == runtimes.Firefox {
		return chrome.NewFirefox(ctx, t.Runtime), nil
	}
	if t.Kind != runtimes.Node {
		nodeFlags = nil
	}
	return nodedriver.New(t.Runtime, nodeFlags)
}

func (t Target) describe() *results.Runtime {
	return &results.Runtime{Name: string(t.Kind), Version: t.Version, Binary: filepath.Base(t.Path)}
}

// An assignment is the jobs for one target.
type assignment struct {
	Target
	jobs []*job
}

// assign finds the runtimes that the programs need. One that was named must be
// there; one that was not is skipped, with a word on how to install it.
func assign(ctx context.Context, inputs []programs.Input, options RunOptions) (all []assignment, skipped []string, err error) {
	specs, err := namedRuntimes(options)
	if err != nil {
		return nil, nil, err
	}
	named := len(specs) > 0
	if !named {
		specs = runtimes.Names()
	}
	for _, spec := range specs {
		var jobs []*job
		for i, input := range inputs {
			if input.Err == nil && suits(input, spec, named) {
				jobs = append(jobs, &job{Input: input, order: i})
			}
		}
		if len(jobs) == 0 && !named {
			continue
		}
		target, err := FindTarget(ctx, spec, options.Models)
		if _, missing := errors.AsType[*drivers.MissingError](err); missing && !named {
			skipped = append(skipped, err.Error())
			continue
		} else if err != nil {
			return nil, nil, err
		}
		for _, j := range jobs {
			j.model, j.borrowed = fixed(target.Model), target.Borrowed
		}
		all = append(all, assignment{target, jobs})
	}
	return all, skipped, nil
}

// namedRuntimes gives those of --runtime, or else one for each --model.
func namedRuntimes(options RunOptions) ([]string, error) {
	var families []string
	for _, name := range options.Models {
		if _, err := parseModel(name, nil); err != nil {
			return nil, err
		}
		family, _, _ := strings.Cut(name, "@")
		inFamily := func(spec string) bool { return familyOf(spec) == runtimes.Kind(family) }
		if len(options.Runtimes) > 0 && !slices.ContainsFunc(options.Runtimes, inFamily) {
			return nil, fmt.Errorf("the model %s fits none of the runtimes named; add --runtime %s", name, family)
		}
		families = append(families, family)
	}
	if len(options.Runtimes) > 0 {
		return options.Runtimes, nil
	}
	return families, nil
}

func familyOf(spec string) runtimes.Kind {
	kind, _ := runtimes.Split(spec)
	return kind.Family()
}

// suits says whether a program runs in a runtime. Naming both overrides
// what the program's globals suggest, but not what its directives say.
func suits(input programs.Input, spec string, named bool) bool {
	program := input.Program
	switch directed := len(program.Runtimes) > 0; {
	case len(program.Clicks) > 0 && input.Gathered && strings.HasPrefix(spec, string(runtimes.Firefox)):
		return false // evbench cannot click there
	case !named && directed:
		return slices.Contains(program.Runtimes, runtimes.Kind(spec))
	case !named:
		return slices.Contains(program.Families(), runtimes.Kind(spec))
	case directed || input.Gathered || program.Page || len(program.Clicks) > 0:
		return slices.Contains(program.Families(), familyOf(spec))
	}
	return true
}
