import { orderingLink, replaceAddress } from './address.js';
import { card, el, faults, key, linked, put, words } from './dom.js';
import { filesView, firstCode } from './source.js';
import { narrowScreen, stateView } from './state.js';
import { timeline } from './timeline.js';

/** A moment is a print, or a step that prints nothing. `printed` counts the lines out by then. */
function momentsOf(scenes) {
  const moments = [];
  const output = [];
  scenes.forEach((scene, step) => {
    (scene.prints ?? [undefined]).forEach((print, nth) => {
      for (const line of print?.lines ?? []) output.push(line);
      moments.push({ step, nth, scene, print, printed: output.length });
    });
  });
  return { moments, output };
}

function pictureLink(text, picture, name) {
  return el('a.link.picture', { href: `data:image/svg+xml,${encodeURIComponent(picture)}`, download: `${name}.svg` }, text);
}

/** Says which ordering is loaded, and what sets it apart. */
function about({ row, bar, side, link }, stem) {
  const { walk, number } = bar;
  const rival = walk?.rival;
  const parts = walk?.scenes.findIndex((scene) => scene.parts) + 1;
  return [
    el('div.lines', {}, words(row.output)),
    faults(bar.faults),
    bar.noWalk && el('p', {}, words(bar.noWalk)),
    rival && el('p.cause', {},
      'It parts from ', el('a.link', { href: orderingLink(side.link, rival.number) }, `ordering ${rival.number}`),
      ' at ', el('a.link.parting', { href: `${link}&step=${parts}` }, 'the marked step'), '. ', linked(rival.cause, side.link)),
    walk && el('p.hint', {},
      pictureLink('Save as SVG', walk.picture, `${stem}-${number}`),
      rival && [' · ', pictureLink(`Save beside ordering ${rival.number}`, rival.picture, `${stem}-${number}-against-${rival.number}`)]),
  ];
}

function caption({ scene, step }, count, notes) {
  return [
    el('div.caption', {},
      el('span.clock', {}, scene.time), scene.phase !== '' && el('span.chip.is-accent', {}, scene.phase),
      el('strong', {}, scene.title), scene.parts && el('span.chip.is-bad.parts', {}, 'the orderings part here'),
      el('span.count', {}, `step ${step + 1} of ${count}`)),
    scene.purpose && el('p.purpose', {}, scene.purpose),
    el('p.hint', {}, [...(scene.facts ?? []), ...notes.filter(Boolean)].join(' · ')),
  ];
}

/**
 * Steps through a program's orderings. `open` takes one and an address, and says if it has the address's step.
 * `press` takes a key, and says if it used it.
 */
export function stepper(choices, program) {
  const source = filesView(program.source, program.sources);
  const state = stateView();
  const top = { line: firstCode(program.source), why: 'starts the script' };
  const [chosen, lanes, now] = ['chosen', 'lanes', 'now'].map((id) => el('div', { id }));
  now.setAttribute('aria-live', 'polite');
  const picker = el('select', { 'aria-label': 'Ordering', change: pick },
    choices.map(({ bar, side }) => el('option', {}, `${side.label}, ordering ${bar.number}${bar.faults ? ' ✗' : ''}`)));
  const slider = el('input', { type: 'range', min: 0, 'aria-label': 'Step', input: () => go(Number(slider.value)) });
  const back = el('button', { id: 'back', type: 'button', click: () => go(at - 1) }, '← Back');
  const next = el('button.primary', { id: 'next', type: 'button', click: () => go(at + 1) }, 'Next →');
  const unfold = el('input', { id: 'unfold', type: 'checkbox', change: refold });
  const unfoldLabel = el('label.hint', {}, unfold, ' Unfold packages and repeats');
  const stage = el('div.stage', {},
    el('div.controls', {}, back, next, slider), lanes, now, el('div.panes', {}, source.node, state.node), key(program.stepTerms));
  let choice, scenes, moments, output, chart;
  let at = 0;

  function show(to) {
    at = Math.min(Math.max(to, 0), moments.length - 1);
    const { scene, print, step } = moments[at];
    const isLast = at === moments.length - 1;
    const place = [print, scene, scene.nearby].find((each) => each?.line) ?? top;
    slider.value = at;
    back.setAttribute('aria-disabled', at === 0);
    next.setAttribute('aria-disabled', isLast);
    put(now, caption(moments[at], scenes.length, [place.why && `the marked line ${place.why}`, isLast && choice.bar.walk.omission]));
    state.show(moments[at], output);
    source.point(place);
    chart.point(step);
  }

  function go(to) {
    show(to);
    const { step, nth } = moments[at];
    replaceAddress(`${choice.link}&step=${step + 1}${nth > 0 ? `&print=${nth + 1}` : ''}${unfold.checked ? '&unfold=1' : ''}`);
    // On a phone there is only room for what a step changes if the buttons are at the top.
    if (narrowScreen.matches) stage.scrollIntoView();
  }

  function load() {
    scenes = unfold.checked ? choice.bar.walk.unfolded : choice.bar.walk.scenes;
    ({ moments, output } = momentsOf(scenes));
    chart = timeline(scenes, (step) => go(moments.findIndex((moment) => moment.step === step)));
    put(lanes, chart.node);
    slider.max = moments.length - 1;
  }

  function refold() {
    load();
    go(0);
  }

  function pick() {
    location.hash = choices[picker.selectedIndex].link;
  }

  function open(wanted, { step = 1, print = 1, unfold: unfolded }) {
    choice = wanted;
    const { walk } = choice.bar;
    picker.selectedIndex = choices.indexOf(choice);
    put(chosen, about(choice, program.stem));
    chosen.classList.toggle('fails', choice.bar.faults !== undefined);
    stage.hidden = !walk;
    unfoldLabel.hidden = !walk?.unfolded;
    unfold.checked = unfolded !== undefined && !unfoldLabel.hidden;
    if (!walk) return true;
    load();
    const to = moments.findIndex((moment) => moment.step === step - 1 && moment.nth === print - 1);
    show(to);
    return to >= 0;
  }

  function press(pressed) {
    // Elsewhere on the page, Home and End scroll.
    const jumps = node.contains(document.activeElement) && { Home: 0, End: Infinity };
    const to = stage.hidden ? undefined : { ArrowLeft: at - 1, ArrowRight: at + 1, ...jumps }[pressed];
    if (to !== undefined) go(to);
    return to !== undefined;
  }

  const node = card('Step through', 'The model’s own schedule. The arrow keys step.', el('div.picker', {}, picker, unfoldLabel), chosen, stage);
  node.id = 'stepper';
  node.tabIndex = -1;
  return { node, open, press };
}
