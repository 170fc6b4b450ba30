package compare

import (
	"testing"

	"evbench/results"
)

func TestLoadAloneNeitherBreaksNorSavesAStatedDuration(t *testing.T) {
	for name, test := range map[string]struct {
		real figure
		want results.Standing
	}{
		"a little late":                     {figure{low: 104, high: 108}, results.Holds},
		"half as long again":                {figure{low: 150, high: 151}, results.Broken},
		"much shorter":                      {figure{low: 50, high: 51, noise: 500}, results.Broken},
		"most trials were held up":          {figure{low: 102, high: 300}, results.Holds},
		"all were, and the model agrees":    {figure{low: 160, high: 200, noise: 80, model: new(100.0)}, results.Holds},
		"all were, and the model disagrees": {figure{low: 160, high: 200, noise: 80, model: new(150.0)}, results.Broken},
		"all were, and there is no model":   {figure{low: 160, high: 200, noise: 80}, results.Unproven},
		"slow code that the model misses":   {figure{low: 300, high: 310, noise: 8, model: new(100.0)}, results.Broken},
	} {
		if got := test.real.against(stated(100)); got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
}
