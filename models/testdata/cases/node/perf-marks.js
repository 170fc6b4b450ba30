const { performance } = require('perf_hooks');
performance.mark('a');
setTimeout(() => { performance.mark('b'); const m = performance.measure('wait', 'a', 'b'); console.log(m.name, m.duration >= 15); }, 20);
