// One trip through the thread pool.
function chain(more) {
  const fs = require('fs');
  fs.stat('.', function hop(error) {
    if (error) throw error;
    if (more()) fs.stat('.', hop);
  });
}
