package reports

import (
	"strings"
	"testing"

	"evbench/results"
)

func TestTheJudgedFigureIsShownWithOrWithoutParts(t *testing.T) {
	withParts, stored := measured(1, 100, 105, 106.1, results.Agrees), measured(1, 100, 105, 106.1, results.Agrees)
	stored.Parts = nil
	for want, delay := range map[string]results.Delay{
		"line 1 106.1 100 0.0 5.3 0.8 (0.6–1.1) agrees":     withParts,
		"line 1 100 105 106.1 (105.9–106.4) 0.6–1.1 agrees": stored,
	} {
		p := program{sides: []side{{Result: results.Result{Delays: []results.Delay{delay}}}}}
		text, err := Style{}.Table(p.timerTables(detail{timers: 1})[0])
		if err != nil || !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("want %q, got %v\n%s", want, err, text)
		}
	}
}
