// What NODE_OPTIONS loads. Any Node can parse it, and a Node that cannot take the hooks says so and runs without them.
'use strict';

try {
  if (parseInt(process.versions.node, 10) < 18) throw new Error('it is older than 18');
  require('./inject.cjs');
} catch (error) {
  require('fs').appendFileSync(__dirname + '/refusals', 'Node ' + process.versions.node + ': ' + error.message.split('\n')[0] + '\n');
}
