import { el, put } from './dom.js';

const OUTPUT_LINES = { wide: 200, narrow: 4 };

export const narrowScreen = matchMedia('(max-width: 820px)');

function panel(title, body) {
  return el(`section.panel.for-${body.id}`, {}, el('h3', {}, title), body);
}

function nothing(text) {
  return el('div.faint', {}, text);
}

function stackOf({ scene, print }) {
  if (print?.stack) return print.stack.map((frame) => el('div.frame', {}, frame));
  return scene.kind === 'wait' || scene.kind === 'pass' ? nothing('empty') : el('div.frame', {}, scene.title);
}

function queuesOf({ queues }) {
  const queue = ({ name, waiting }) => el('div.queue', {}, el('b', {}, name), el('div', {}, waiting.map((item) => el('span.item', {}, item))));
  return queues?.map(queue) ?? nothing('nothing');
}

/** Shows the call stack, the output and the queues. `show` takes a moment, and all the lines of its walk. */
export function stateView() {
  const [stack, queues, out] = ['stack', 'queues', 'output'].map((id) => el('div', { id }));

  function showOutput(moment, output, limit) {
    const { print, printed } = moment;
    const fresh = printed - (print?.lines.length ?? 0);
    const from = Math.max(printed - limit, 0);
    put(out,
      printed === 0 && nothing('nothing yet'),
      from > 0 && el('button.link', { type: 'button', click: () => showOutput(moment, output, Infinity) }, `Show ${from} earlier`),
      output.slice(from, printed).map((line, i) => el(from + i < fresh ? 'div.printed' : 'div.printed.fresh', {}, line)));
  }

  function show(moment, output) {
    put(stack, stackOf(moment));
    put(queues, queuesOf(moment.scene));
    showOutput(moment, output, narrowScreen.matches ? OUTPUT_LINES.narrow : OUTPUT_LINES.wide);
    out.scrollTop = out.scrollHeight;
  }

  const node = el('div.state', {}, panel('Call stack', stack), panel('Output so far', out), panel('Waiting after this step', queues));
  return { node, show };
}
