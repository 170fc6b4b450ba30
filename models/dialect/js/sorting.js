(function () { return { withStack: (x) => x }; })
