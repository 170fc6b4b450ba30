// Selectors: tags, ids, classes, attributes, a few pseudo-classes and the four combinators.

const { isElement } = require('tree');

const name = String.raw`(?:-?[A-Za-z_\u0080-\uffff]|--)[\w\u0080-\uffff-]*`;
const simple = new RegExp(String.raw`^(?:(\*|${name})|#(${name})|\.(${name})|` +
  String.raw`\[\s*(${name})\s*(?:([\^$*]?)=\s*(?:"([^"]*)"|'([^']*)'|(${name}))\s*)?\]|:(first-child|last-child|nth-child\((\d+)\))|:not\(([^()]+)\))`);
const comparisons = { '': (a, b) => a === b, '^': (a, b) => a.startsWith(b), $: (a, b) => a.endsWith(b), '*': (a, b) => a.includes(b) };

function testOf([, tag, id, className, attribute, operator, doubleQuoted, singleQuoted, bare, pseudo, position = 1, negated]) {
  if (negated) {
    const excluded = matcher(negated);
    return (element) => !excluded(element);
  }
  if (tag) return (element) => tag === '*' || element.localName === tag.toLowerCase();
  if (id) return (element) => element.id === id;
  if (className) return (element) => element.classList.contains(className);
  if (pseudo === 'last-child') return (element) => !element.nextElementSibling;
  if (pseudo) return (element) => element.parentNode?.children[position - 1] === element;
  const wanted = doubleQuoted ?? singleQuoted ?? bare;
  return (element) => {
    const value = element.getAttribute(attribute);
    if (value === null || operator === undefined) return value !== null;
    const matches = comparisons[operator](value, wanted) && (operator === '' || wanted !== '');
    // HTML compares the values of some attributes without regard to case.
    const dependsOnCase = !matches && wanted !== '' && comparisons[operator](value.toLowerCase(), wanted.toLowerCase());
    return dependsOnCase ? host.unmodelled(`a selector that differs from ${attribute} only in case`) : matches;
  };
}

// The test for an element on the right of a combinator, given the test for its left.
function combine(combinator, left) {
  const next = (element) => (combinator === '+' || combinator === '~' ? element.previousElementSibling : element.parentNode);
  const repeats = combinator === '' || combinator === '~';
  const test = (element) => isElement(next(element)) && (left(next(element)) || repeats && test(next(element)));
  return test;
}

function matcher(selectors) {
  const alternatives = [];
  let tests = [];
  const all = (list) => (element) => list.every((test) => test(element));
  for (let rest = `${selectors}`.trim(); rest || tests.length === 0;) {
    const part = simple.exec(rest);
    const joint = part ? null : /^\s*([>+~,])\s*|^\s+/.exec(rest);
    if (!part && (!joint || tests.length === 0)) host.unmodelled(`the selector ${selectors}`);
    if (part) tests.push(testOf(part));
    else if (joint[1] === ',') alternatives.push(all(tests.splice(0)));
    else tests = [combine(joint[1] ?? '', all(tests))];
    rest = rest.slice((part ?? joint)[0].length);
  }
  alternatives.push(all(tests));
  return (element) => alternatives.some((test) => test(element));
}

exports.matcher = matcher;
