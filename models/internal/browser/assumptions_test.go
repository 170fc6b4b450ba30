package browser_test

import (
	"slices"
	"strings"
	"testing"
)

func TestAnOrderThatNeedsChromesOwnWorkIsListedWithIt(t *testing.T) {
	for _, test := range []struct {
		site           files
		order, assumes string
		rare           bool
	}{
		{script(`setTimeout(() => { setTimeout(say('t')); requestAnimationFrame(say('f')) }, 60)`), "f t", "already asked for a frame", true},
		{script(`onmessage = say('m'); setTimeout(() => { for (let i = 0; i < 4; i++) setTimeout(() => { log(i); i || postMessage(0) }, 1); busy(3) }, 50)`),
			"0 m 1 2 3", "own timers use up", true},
		{script(`requestIdleCallback((deadline) => { busy(3); log(deadline.timeRemaining() > 0) })`), "false", "ends an idle period", false},
	} {
		prediction := predict(t, test.site)
		at := -1
		for i, ordering := range prediction.Orderings {
			if strings.Join(ordering.Lines, " ") == test.order {
				at = i
			}
		}
		if at < 1 || !prediction.Complete() || len(prediction.Orderings[0].Assumes) > 0 {
			t.Fatalf("%s: got %+v", test.order, prediction)
		}
		if o := prediction.Orderings[at]; o.Stall > 0 || o.Assumes.Rare() != test.rare || !strings.Contains(o.Assumes.String(), test.assumes) {
			t.Errorf("%s: needs %v and assumes %+v", test.order, o.Stall, o.Assumes)
		}
	}
}

// Each of the 30 questions could be the one that finds no time left, which is 2^30 schedules.
func TestAssumptionsDoNotMakeASearchIncomplete(t *testing.T) {
	prediction := predict(t, script(`let done = 0;
		requestIdleCallback(function work(deadline) {
			while (done < 30 && deadline.timeRemaining() > 0) done++;
			done < 30 ? requestIdleCallback(work) : log(done);
		})`))
	if !prediction.Complete() || !prediction.AssumedLeftOut || len(prediction.Notes) != 1 || !slices.Equal(orders(prediction), []string{"30"}) {
		t.Errorf("got %+v", prediction)
	}
}

func TestAListThatLacksLikelyOrdersIsNotComplete(t *testing.T) {
	prediction := predict(t, script(`let done = 0;
		requestIdleCallback(function work(deadline) {
			for (; done < 20 && deadline.timeRemaining() > 0; done++) busy(2);
			log(done);
			if (done < 20) requestIdleCallback(work);
		})`))
	if prediction.Complete() || prediction.Bound != "" || len(prediction.Orderings) < 2 {
		t.Errorf("complete: %v, bound %q, %d orderings", prediction.Complete(), prediction.Bound, len(prediction.Orderings))
	}
}
