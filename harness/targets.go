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
)

// A Target is a real runtime and the model that it is held against.
type Target struct {
	drivers.Runtime
	Model models.Model
}

// FindTarget takes KIND or KIND=PATH. A model name applies if it is of the runtime's family.
func FindTarget(ctx context.Context, spec string, modelNames []string) (Target, error) {
	kind, path, _ := strings.Cut(spec, "=")
	found, err := drivers.Find(ctx, kind, path)
	if err != nil || kind == drivers.Chrome {
		return Target{found, models.Chrome}, err
	}
	for _, name := range modelNames {
		if strings.HasPrefix(name, "node@") {
			model, err := models.Parse(name)
			return Target{found, model}, err
		}
	}
	if kind != drivers.Node {
		return Target{found, models.NewestNode()}, nil
	}
	libuv, err := nodedriver.Libuv(ctx, found)
	if err != nil {
		return Target{}, err
	}
	model, err := models.Node(found.Version, libuv)
	return Target{found, model}, err
}

// Open starts the runtime's driver.
func (t Target) Open(ctx context.Context, nodeFlags []string) (drivers.Driver, error) {
	if t.Kind == drivers.Chrome {
		return chrome.New(ctx, t.Runtime)
	}
	if t.Kind != drivers.Node {
		nodeFlags = nil
	}
	return nodedriver.New(t.Runtime, nodeFlags)
}

func (t Target) describe() *results.Runtime {
	return &results.Runtime{Name: t.Kind, Version: t.Version, Binary: filepath.Base(t.Path)}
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
		specs = []string{drivers.Node, drivers.Chrome, drivers.Deno, drivers.Bun}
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
			j.model = fixed(target.Model)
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
		inFamily := func(spec string) bool { return familyOf(spec) == family }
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

func familyOf(spec string) string {
	kind, _, _ := strings.Cut(spec, "=")
	return programs.FamilyOf(kind)
}

// suits says whether a program runs in a runtime. Naming both overrides
// what the program's globals suggest, but not what its directives say.
func suits(input programs.Input, spec string, named bool) bool {
	program := input.Program
	switch directed := len(program.Runtimes) > 0; {
	case !named && directed:
		return slices.Contains(program.Runtimes, spec)
	case !named:
		return slices.Contains(program.Families(), spec)
	case directed || input.Gathered || program.Page || len(program.URLs)+len(program.Clicks) > 0:
		return slices.Contains(program.Families(), familyOf(spec))
	}
	return true
}
