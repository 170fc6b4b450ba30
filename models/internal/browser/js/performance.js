const { expose } = require('interface');

class Performance {
  now() { return host.performanceNow(); }
}
expose(Performance);

exports.performance = new Performance();
