host.unmeasured();

const performance = host.lacks({ now: host.performanceNow }, 'performance', `timeOrigin mark measure clearMarks clearMeasures getEntries
  getEntriesByName getEntriesByType eventLoopUtilization nodeTiming timerify toJSON`.split(/\s+/));

module.exports = host.lacks({ performance }, 'perf_hooks', ['PerformanceObserver', 'monitorEventLoopDelay', 'createHistogram', 'constants']);
