package browser

import (
	"fmt"
	"time"
)

// A Build is one Chrome. The zero Build is the newest, on Linux.
type Build struct {
	Major int
	// OS is named as runtime.GOOS names it.
	OS string
}

const (
	// currentTimers is the oldest release known to clamp from the seventh nested timer, and to let an interval be 0 ms.
	// Some before it clamp from the fifth, or make an interval at least 1 ms, so both are explored for them.
	currentTimers = 152
	// currentScheduler is the release that brought scheduler.yield, and made tasks wait for the frame after input.
	currentScheduler = 129
)

func (b Build) before(major int) bool { return b.Major != 0 && b.Major < major }

// leeway is how long any delayed task but a short timer waits for one (kDefaultLeeway).
// https://source.chromium.org/chromium/chromium/src/+/main:base/task/task_features.h
func (b Build) leeway() time.Duration {
	if b.hasCoarseTimers() {
		return 16 * time.Millisecond
	}
	return 8 * time.Millisecond
}

// hasCoarseTimers says that the system wakes a task with leeway only on its own tick of 15.6 ms.
func (b Build) hasCoarseTimers() bool { return b.OS == "windows" }

// needsCurrentScheduler refuses a feature on a release that schedules it by other rules.
func (a *agent) needsCurrentScheduler(feature string) {
	if a.build.before(currentScheduler) {
		a.x.Unmodelled(fmt.Sprintf("%s in a Chrome older than %d", feature, currentScheduler))
	}
}
