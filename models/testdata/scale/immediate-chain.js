(function next(i) {
  console.log('immediate', i);
  if (i < 1000) setImmediate(next, i + 1);
})(0);
