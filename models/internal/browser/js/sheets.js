// What the page's style sheets might do to an element. There is no cascade: a rule counts if it could apply.

const { standIn } = require('interface');
const { ancestry, isElement } = require('tree');

let known = { text: '', rules: [] };

// Keeps the tag, ids and classes of the last part of each selector, so that a rule matches at least what it does in Chrome.
function subjectsOf(selectors) {
  let plain = selectors.replace(/\[[^\]]*\]/g, '');
  while (/\([^()]*\)/.test(plain)) plain = plain.replace(/\([^()]*\)/g, '');
  return plain.split(',').map((selector) => selector.split(/[\s>+~](?=\s*\S)/).at(-1).trim())
    .filter((subject) => !/::|:(before|after)/.test(subject))
    .map((subject) => /^[\w-]*([#.][a-z_][\w-]*)*(?=$|:)/i.exec(subject)?.[0].replace(/^\d.*|^(from|to)$/, '') || '*');
}

function rules() {
  const text = [host.linkedSheets(), ...[...globalThis.document.querySelectorAll('style')].map((style) => style.textContent)].join('\n');
  if (text !== known.text) {
    known = { text, rules: [] };
    const open = [];
    // Declarations belong to the innermost selector around them.
    for (const [, part, end] of text.replace(/\/\*[^]*?\*\//g, '').matchAll(/([^{};]*)([{};])/g)) {
      if (end === '{') open.push(part.trim().startsWith('@') ? open.at(-1) : part.trim());
      else if (open.at(-1) && /display|visibility|transform|transition|animation/i.test(part)) {
        const subjects = subjectsOf(open.at(-1)).join(',');
        if (subjects) known.rules.push([subjects, part]);
      }
      if (end === '}') open.pop();
    }
  }
  return known.rules;
}

// Reports whether one of some elements may have a declaration that matches a pattern.
function mayHave(elements, pattern) {
  const inline = (element) => require('attributes').get(element, 'style') ?? '';
  return elements.some((element) => pattern.test(inline(element))) ||
    rules().some(([subjects, declaration]) => pattern.test(declaration) && elements.some((element) => element.matches(subjects)));
}

const withAncestors = (element) => [...ancestry(element)].filter(isElement);
const hiding = /display\s*:\s*(none|contents|var)|visibility\s*:\s*(?!\s|visible)/i;
const mayBeHidden = (element) => !!element.closest('[hidden]') || mayHave(withAncestors(element), hiding);
const mayChangeText = (element) => mayHave(withAncestors(element), /text-transform|visibility/i);

// Only says that nothing moves, which is what a library asks before it waits for a transition's end.
function getComputedStyle(element, pseudo) {
  if (pseudo || !element?.isConnected) host.unmodelled('getComputedStyle');
  const get = () => (mayHave([element], /(transition|animation)[\w-]*\s*:/i) ? host.unmodelled('getComputedStyle') : '0s');
  const times = { transitionDelay: { get }, transitionDuration: { get }, animationDelay: { get }, animationDuration: { get } };
  return standIn('getComputedStyle', Object.defineProperties({}, times));
}

Object.assign(exports, { mayBeHidden, mayChangeText, getComputedStyle });
