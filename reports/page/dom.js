import { orderingLink } from './address.js';

// Every string reaches the page through these helpers, as a text node.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (name === 'style') Object.assign(node.style, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  return put(node, ...children);
}

/** Replaces a node's children. Lists are flattened; false and undefined are skipped. */
export function put(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child !== undefined) node.append(child);
  }
  return node;
}

/** Makes an element from "tag.class.class". An attribute that is a function is a listener. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  return fill(node, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Makes a link of each "ordering 9" in a sentence about a side. */
export function linked(sentence, sideLink) {
  if (!sideLink) return sentence;
  return sentence.split(/(\b[Oo]rdering \d+)/).map((part, i) =>
    (i % 2 === 0 ? part : el('a.link', { href: orderingLink(sideLink, part.split(' ')[1]) }, part)));
}

/** Shows pieces of text as Go worded them. */
export function words(pieces, sideLink) {
  return (pieces ?? []).map(({ literal, tone = '', text }) =>
    [literal ? el(`code.${tone}`, {}, text) : el(`span.${tone}`, {}, linked(text, sideLink)), ' ']);
}

export function remarks(list) {
  return list && el('ul.remarks', {}, list.map(({ text, link }) => el(`li.is-${text[0].tone ?? 'plain'}`, {}, words(text, link))));
}

export function faults(list) {
  return list?.map((text) => el('span.chip.is-bad.fault', {}, '✗ ', words(text)));
}

/** Explains the terms of a card. */
export function key(terms) {
  return terms && el('ul.key', {}, terms.map((text) => el('li', {}, words(text))));
}

export function unknownLink(what) {
  return el('p.unknown.is-doubt', { role: 'alert' }, el('b', {}, 'Unknown link: '), `this report shows no ${encodeControls(what)}.`);
}

/** The address is the only text that Go has not made safe to show. */
function encodeControls(text) {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, encodeURIComponent);
}

export function badge({ text, tone }) {
  return el(`span.badge.is-${tone}`, {}, text);
}

export function chips(outcomes) {
  return el('span.chips', {}, outcomes.map((text) => el(`span.chip.is-${text.at(-1).tone ?? 'plain'}`, {}, words(text))));
}

export function card(title, hint, ...children) {
  return el('section.card', {}, el('header', {}, el('h2', {}, title), hint && el('p.hint', {}, hint)), children);
}

export function readData(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

export function percentage(share) {
  return `${100 * share}%`;
}
