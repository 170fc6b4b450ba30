package results

import (
	"cmp"
	"fmt"
)

// A Load is work that evbench adds while it measures.
type Load string

// The loads.
const (
	NoLoad Load = "none"
	// CPULoad keeps every core busy.
	CPULoad Load = "cpu"
	// LoopLoad keeps the event loop itself busy.
	LoopLoad Load = "loop"
)

// A Benchmark is one way to get called back, in one runtime. A wait runs from the call to the callback.
type Benchmark struct {
	Name    string  `json:"name"`
	Runtime Runtime `json:"runtime"`
	Load    Load    `json:"load"`
	// Samples is 0 if the callback never came. Each is the mean of about Batch waits.
	Samples int `json:"samples"`
	Batch   int `json:"batch,omitempty"`
	// PredictedMS is the wait in Model, with no load; nil when the model has none.
	PredictedMS *float64 `json:"predicted_ms,omitempty"`
	Model       string   `json:"model,omitempty"`
	// MedianMS is the median of TrialsMS, which has the median wait of each fresh process, in ascending order.
	MedianMS float64   `json:"median_ms"`
	Median   Interval  `json:"median_interval_ms"`
	TrialsMS []float64 `json:"trials_ms,omitempty"`
	P99MS    float64   `json:"p99_ms"`
	// PerSecond is the rate of a chain in which each callback asks for the next.
	PerSecond float64 `json:"per_second"`
	// DriftMS is how much further behind its schedule each beat leaves an interval.
	DriftMS *float64 `json:"drift_ms,omitempty"`
	// BlurMS is the change that is too small to mean anything.
	BlurMS float64 `json:"blur_ms,omitempty"`
	Change *Change `json:"change,omitempty"`
	// Run is as in a Result.
	Run int `json:"run,omitempty"`
}

func (b Benchmark) check(runs int) *flaw {
	return cmp.Or(
		require(b.Name != "", "name", "a benchmark has no name"),
		require(0 <= b.Run && b.Run <= runs, "run", "there is no such run"),
		require(b.Samples >= 0 && b.MedianMS >= 0, "samples", "a benchmark has a negative figure"),
		b.Change.check(),
	)
}

// A Trend is the verdict on a change.
type Trend string

// The trends.
const (
	Same   Trend = "same"
	Slower Trend = "slower"
	Faster Trend = "faster"
	Unsure Trend = "unsure"
)

// A Change holds a median wait against an earlier one, or another runtime's.
type Change struct {
	// Ratio is this median over the other, BaselineMS. Low and High are its interval.
	Ratio      float64 `json:"ratio"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Verdict    Trend   `json:"verdict"`
	BaselineMS float64 `json:"baseline_ms"`
	// Against names the other side.
	Against string `json:"against"`
	// Enforced says that a slowdown fails the run.
	Enforced bool `json:"enforced,omitempty"`
}

// Status is Failed for a slowdown that is enforced. The change may be nil.
func (c *Change) Status() Status {
	if c != nil && c.Enforced && c.Verdict == Slower {
		return Failed
	}
	return Passed
}

func (c *Change) check() *flaw {
	if c == nil {
		return nil
	}
	known := c.Verdict == Same || c.Verdict == Slower || c.Verdict == Faster || c.Verdict == Unsure
	return require(known, "change", fmt.Sprintf("unknown verdict %q", c.Verdict))
}

// A Comparison says how the changes in a file were judged.
type Comparison struct {
	// ThresholdPercent is the least change that counts.
	ThresholdPercent float64 `json:"threshold_percent"`
	// Notes are caveats that a reader must see, such as that the baseline is another machine's.
	Notes []string `json:"notes,omitempty"`
}

// RunOf gives the run with a number that counts from 1, where 0 stands for a file's only run.
func (f File) RunOf(number int) Run {
	if number == 0 && len(f.Runs) != 1 {
		return Run{}
	}
	return f.Runs[max(number, 1)-1]
}
