(function () {
  return { before() {}, after() {}, gate() {} };
})
