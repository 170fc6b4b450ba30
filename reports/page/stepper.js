import { card, el, put } from './dom.js';
import { filesView } from './source.js';
import { timeline } from './timeline.js';

const OUTPUT_LINES = 200;

/** A moment is a print, or a step that prints nothing. `printed` counts the lines out by then. */
function momentsOf(scenes) {
  const moments = [];
  const output = [];
  scenes.forEach((scene, step) => {
    for (const print of scene.prints ?? [undefined]) {
      for (const line of print?.lines ?? []) output.push(line);
      moments.push({ step, scene, print, printed: output.length });
    }
  });
  return { moments, output };
}

function panel(title, body) {
  return el('section.panel', {}, el('h3', {}, title), body);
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

function outputOf({ print, printed }, output) {
  if (printed === 0) return nothing('nothing yet');
  const from = Math.max(printed - OUTPUT_LINES, 0);
  const fresh = printed - (print?.lines.length ?? 0);
  return [
    from > 0 && nothing(`(${from} earlier lines)`),
    output.slice(from, printed).map((line, i) => el(from + i < fresh ? 'div.printed' : 'div.printed.fresh', {}, line)),
  ];
}

/** Steps through a program's walks. `open` picks one, and `press` takes a key and says if it used it. */
export function stepper(walks, sourceLines, otherSources) {
  const source = filesView(sourceLines, otherSources);
  const [lanes, now, stack, queues, out] = ['lanes', 'now', 'stack', 'queues', 'output'].map((id) => el('div', { id }));
  now.setAttribute('aria-live', 'polite');
  const slider = el('input', { type: 'range', min: 0, 'aria-label': 'Step', input: () => go(Number(slider.value)) });
  const picker = el('select', { 'aria-label': 'Ordering', change: () => open(picker.selectedIndex) },
    walks.map((walk) => el('option', {}, `${walk.label}, ordering ${walk.number}`)));
  const back = el('button', { id: 'back', type: 'button', click: () => go(at - 1) }, '← Back');
  const next = el('button.primary', { id: 'next', type: 'button', click: () => go(at + 1) }, 'Next →');
  const unfold = el('input', { id: 'unfold', type: 'checkbox', change: () => open(picker.selectedIndex) });
  let walk, scenes, moments, output, chart;
  let at = 0;

  function go(to) {
    at = Math.min(Math.max(to, 0), moments.length - 1);
    const moment = moments[at];
    const { scene, step } = moment;
    const isLast = at === moments.length - 1;
    slider.value = at;
    back.setAttribute('aria-disabled', at === 0);
    next.setAttribute('aria-disabled', isLast);
    put(now,
      el('div.caption', {},
        el('span.clock', {}, scene.time), scene.phase !== '' && el('span.chip.is-accent', {}, scene.phase),
        el('strong', {}, scene.title), el('span.count', {}, `step ${step + 1} of ${scenes.length}`)),
      el('p.hint', {}, [...(scene.facts ?? []), ...(isLast && walk.truncated ? ['later steps were not recorded'] : [])].join(' · ')));
    put(stack, stackOf(moment));
    put(queues, queuesOf(scene));
    put(out, outputOf(moment, output));
    out.scrollTop = out.scrollHeight;
    source.point(moment.print?.line ? moment.print : scene);
    chart.point(step);
  }

  function open(index) {
    walk = walks[index];
    scenes = (unfold.checked && walk.unfolded) || walk.scenes;
    ({ moments, output } = momentsOf(scenes));
    chart = timeline(scenes, (step) => go(moments.findIndex((moment) => moment.step === step)));
    put(lanes, chart.node);
    picker.selectedIndex = index;
    slider.max = moments.length - 1;
    go(0);
  }

  function press(key) {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity }[key];
    if (to !== undefined) go(to);
    return to !== undefined;
  }

  const node = card('Step through', 'The model’s own schedule, in virtual time. The arrow keys step.',
    el('div.controls', {}, picker, back, next, slider,
      walks.some((each) => each.unfolded) && el('label.hint', {}, unfold, ' Steps inside packages')),
    lanes,
    now,
    el('div.panes', {},
      source.node,
      el('div.state', {}, panel('Call stack', stack), panel('Output so far', out), panel('Waiting after this step', queues))));
  node.id = 'stepper';
  node.tabIndex = -1;
  return { node, open, press };
}
