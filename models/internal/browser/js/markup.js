// Between nodes and HTML. The parsing itself is done in Go.

const { read } = require('attributes');
const { createElement } = require('element');
const { Comment, Text } = require('node');
const { contentOf, stateOf, insert } = require('tree');

const empty = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\xa0': '&nbsp;' };
const escape = (text, special) => text.replace(special, (character) => entities[character]);

// Adds the nodes of a JSON list to built, where each can find its parent.
function build(json, built, addRoot) {
  for (const { Parent, Name, Text: text, Attributes } of JSON.parse(json)) {
    const node = Name[0] === '#' ? new (Name === '#text' ? Text : Comment)(text) : createElement(Name, Attributes);
    built.push(node);
    if (Parent < 0) addRoot(node);
    else insert(contentOf(built[Parent]), [node]);
  }
}

function parseFragment(context, markup) {
  const roots = [];
  build(host.parseFragment(stateOf(context).name, `${markup}`), [], (node) => roots.push(node));
  return roots;
}

function serialize(node) {
  const { name, data, attributes, parent } = stateOf(node);
  if (node instanceof Comment) return `<!--${data}-->`;
  if (node instanceof Text) return /^(script|style)$/.test(stateOf(parent)?.name) ? data : escape(data, /[&<>\xa0]/g);
  const start = `<${name}${[...attributes.keys()].map((key) => ` ${key}="${escape(read(node, key), /[&<>"\xa0]/g)}"`).join('')}>`;
  return empty.test(name) ? start : `${start}${serializeChildren(node)}</${name}>`;
}

const serializeChildren = (node) => stateOf(contentOf(node)).children.map(serialize).join('');

module.exports = { build, parseFragment, serialize, serializeChildren };
