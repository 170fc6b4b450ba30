// An operation is one thing that the program waits for. Its names must hold from one run to the next, in whatever order
// things happen. One counts the calls at its site. The other counts them within its chain, a sequence in which each
// operation is the first that the one before it starts, so two chains through one site cannot swap their counts.
const context = require('./context');
const { log } = require('./record');
const plan = require('./plan');

const sites = new Map();
const planned = new Map();
const ranHooks = [];
let begun = 0;

for (const [index, hold] of plan.holds.entries()) {
  planned.set(`${hold.phase} ${hold.operation}`, { ...hold, index });
}

function siteOf(what, { call, own, outer, byRunner }) {
  const key = `${what}|${call}|${own}|${outer}`;
  if (!sites.has(key)) {
    sites.set(key, { key, id: sites.size + 1, calls: 0 });
    log({ event: 'site', id: sites.size, what, call, own, outer, byRunner });
  }
  return sites.get(key);
}

function chainToContinue(cause, origin) {
  if (cause === null || cause.continued || origin.startsTest) return null;
  cause.continued = true;
  return cause.chain;
}

// begin records an operation. The facts go to the log as they are. A series, such as the reads of one socket, stays in
// the chain of its previous operation.
function begin(what, origin, facts, previous) {
  const site = siteOf(what, origin);
  const cause = context.cause();
  const id = ++begun;
  const name = `${site.key}#${++site.calls}`;
  const chain = previous?.chain ?? (origin.byRunner ? null : chainToContinue(cause, origin)) ?? { id, name, calls: new Map() };
  const step = (chain.calls.get(site) ?? 0) + 1;
  chain.calls.set(site, step);
  log({
    event: 'begin', id, site: site.id, nth: site.calls, chain: chain.id, step, cause: cause?.id, startsTest: origin.startsTest, ...facts,
  });
  return { id, site, origin, chain, names: [name, `${site.key}#${step} in ${chain.name}`], continued: false, done: false };
}

// ran records that an operation's callback is about to run.
function ran(operation) {
  operation.done = true;
  log({ event: 'ran', id: operation.id, failed: operation.failed });
  context.enter(operation);
  for (const hook of ranHooks) hook(operation);
}

// holdFor gives the hold that the plan has for one phase of an operation, if any.
function holdFor({ names }, phase) {
  return planned.size === 0 ? undefined : planned.get(`${phase} ${names[0]}`) ?? planned.get(`${phase} ${names[1]}`);
}

module.exports = { begin, holdFor, ran, onRan: (hook) => ranHooks.push(hook) };
