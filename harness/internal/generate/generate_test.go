package generate

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"evbench/models"
	"evbench/programs"
)

func generators() map[string]Generator {
	return map[string]Generator{"chrome": ForChrome(), "node@10": ForNode(10), "node@18": ForNode(18), "node@20": ForNode(20), "node@26": ForNode(26)}
}

// checkEnds runs a program in a model. An API that its version lacks would throw.
func checkEnds(t *rapid.T, modelName string, p Program) {
	model, err := models.Parse(modelName)
	input := programs.FromText("program", "program"+p.Extension(), p.Source())
	if err != nil || input.Err != nil {
		t.Fatalf("%v %v in\n%s", err, input.Err, p.Source())
	}
	predictor, err := models.Open(model, input.Program)
	if err != nil {
		t.Fatalf("%v in\n%s", err, p.Source())
	}
	defer predictor.Close()
	prediction, err := predictor.Predict(t.Context(), 0)
	if err != nil || prediction.Endless || prediction.Stuck {
		t.Fatalf("does not end: %v %s in\n%s", err, prediction.Bound, p.Source())
	}
	for _, o := range prediction.Orderings {
		if text := o.Stderr + strings.Join(o.Lines, "\n"); strings.Contains(text, "is not ") || strings.Contains(text, "Cannot ") {
			t.Fatalf("%s in\n%s", text, p.Source())
		}
	}
}

func TestProgramsAndTheirSimplerFormsAreValidAndEnd(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	byModel := generators()
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(byModel))).Draw(t, "model")
		p := byModel[name].Program(rapid.Uint64().Draw(t, "seed"), 1)
		checkEnds(t, name, p)
		checkEnds(t, name, rapid.SampledFrom(slices.Collect(p.simpler())).Draw(t, "step"))
	})
}

// A change to the forms changes the sum.
func TestASeedGivesTheSameProgramsEverywhere(t *testing.T) {
	sum, distinct := sha256.New(), map[string]bool{}
	for _, generator := range []Generator{ForNode(20), ForChrome()} {
		for index := range 500 {
			source := generator.Program(7, index).Source()
			sum.Write([]byte(source))
			distinct[source] = true
		}
	}
	if got, want := fmt.Sprintf("%.8x", sum.Sum(nil)), "9e738ad921354df5"; got != want {
		t.Errorf("the programs of seed 7 sum to %s, want %s", got, want)
	}
	if len(distinct) < 990 {
		t.Errorf("only %d of 1000 programs differ", len(distinct))
	}
}

func TestEveryFormIsUsed(t *testing.T) {
	for name, generator := range map[string]Generator{"chrome": ForChrome(), "node": ForNode(26)} {
		var all strings.Builder
		for index := range 4000 {
			all.WriteString(strings.Join(generator.Program(1, index).body.lines(), "\n"))
		}
		for _, feature := range generator.grammar.features {
			for _, f := range feature.forms {
				// The longest stretch with no placeholder, choice or line break stands for the form.
				fixed := strings.Split(placeholder().ReplaceAllString(choice().ReplaceAllString(f.text, "\n"), "\n"), "\n")
				longest := strings.TrimSpace(slices.MaxFunc(fixed, func(a, b string) int { return len(a) - len(b) }))
				if !strings.Contains(all.String(), longest) {
					t.Errorf("%s: no program has %q", name, longest)
				}
			}
		}
	}
}

func TestShrinkKeepsTheFaultAndNothingElse(t *testing.T) {
	generator := ForNode(20)
	rapid.Check(t, func(t *rapid.T) {
		p := generator.Program(rapid.Uint64().Draw(t, "seed"), 1)
		words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields(p.Source())), 1, 2).Draw(t, "words")
		fails := func(candidate Program) bool {
			if candidate.body.size() > p.body.size() {
				t.Fatalf("a candidate is larger:\n%s", candidate.Source())
			}
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(candidate.Source(), word) })
		}
		source := p.Source()
		shrunk := Shrink(p, fails)
		if !fails(shrunk) || slices.ContainsFunc(slices.Collect(shrunk.simpler()), fails) || p.Source() != source {
			t.Fatalf("for %q,\n%s\nwas shrunk to\n%s", words, source, shrunk.Source())
		}
	})
}

func TestShrinkLiftsAStatementOutOfItsCallbacks(t *testing.T) {
	generator, lifted := ForNode(20), 0
	for index := range 300 {
		p := generator.Program(1, index)
		if !strings.Contains(p.Source(), "    spin(") {
			continue
		}
		lifted++
		shrunk := Shrink(p, func(candidate Program) bool { return strings.Contains(candidate.Source(), "spin(") })
		if shrunk.body.size() > 1 && !strings.Contains(shrunk.Source(), "async") && !shrunk.Module {
			t.Errorf("not lifted:\n%s", shrunk.Source())
		}
	}
	if lifted == 0 {
		t.Error("no program had a nested busy-wait")
	}
}
