import { el, percentage } from './dom.js';

const NARROWEST_STEP_PX = 9;
const NODE_PHASES = ['script', 'timers', 'pending', 'poll', 'check', 'closing'];

function laneOf(scene) {
  return { tick: 'ticks', microtask: 'microtasks' }[scene.kind] ?? scene.phase;
}

/** Lanes follow libuv's order where they are its phases; ticks and microtasks come last. */
function lanesOf(scenes) {
  const rank = (lane) => {
    if (lane === 'ticks') return 101;
    if (lane === 'microtasks') return 102;
    return NODE_PHASES.includes(lane) ? NODE_PHASES.indexOf(lane) : 100;
  };
  return [...new Set(scenes.filter((scene) => scene.kind !== 'pass').map(laneOf))].sort((a, b) => rank(a) - rank(b));
}

/** Most steps take no virtual time, so each gets some room, and more for the time it takes. */
function spansOf(scenes) {
  const durations = scenes.map((scene) => Math.max(scene.end - scene.start, 0));
  const total = durations.reduce((a, b) => a + b, 0);
  const roomPerMS = Math.min(scenes.length, 60) / Math.max(total, 20);
  const widths = scenes.map((scene, i) => (scene.kind === 'pass' ? 0.3 : 1 + durations[i] * roomPerMS));
  const whole = widths.reduce((a, b) => a + b, 0);
  let left = 0;
  const spans = widths.map((width) => {
    left += width;
    return { left: (left - width) / whole, width: width / whole };
  });
  return { spans, leastWidth: whole * NARROWEST_STEP_PX };
}

function timeLabels(scenes, spans, leastWidth) {
  const gap = 64 / Math.max(leastWidth, Math.min(innerWidth - 140, 700));
  const labels = [];
  let last = { left: -1 };
  scenes.forEach(({ time }, i) => {
    const { left } = spans[i];
    if (time === last.time || left - last.left < gap) return;
    last = { time, left };
    labels.push(el('span.time', { style: { left: percentage(left) } }, time));
  });
  return labels;
}

/** Draws the steps in a lane for each phase. `point` marks a step; a click calls `choose`. */
export function timeline(scenes, choose) {
  const lanes = lanesOf(scenes);
  const { spans, leastWidth } = spansOf(scenes);
  const place = (i) => ({ left: percentage(spans[i].left), width: percentage(spans[i].width) });
  const tracks = new Map(lanes.map((lane) => [lane, el('div.lane')]));
  scenes.forEach((scene, i) => {
    if (scene.kind === 'pass') return;
    const label = scene.kind === 'wait' ? scene.title : scene.line && `line ${scene.line}`;
    tracks.get(laneOf(scene)).append(
      el(`div.block.kind-${['wait', 'tick', 'microtask'].includes(scene.kind) ? scene.kind : 'task'}`,
        { style: place(i), title: `${scene.time}: ${scene.title}`, click: () => choose(i) },
        el('span', {}, label)));
  });
  const cursor = el('div.cursor');
  const parts = scenes.findIndex((scene) => scene.parts);
  const fork = parts >= 0 && el('div.fork', { style: { left: place(parts).left }, title: 'The orderings part here' });
  const scroller = el('div.tracks', {},
    el('div.sheet', { style: { minWidth: `${leastWidth}px` } },
      cursor, fork, [...tracks.values()], el('div.times', {}, timeLabels(scenes, spans, leastWidth))));

  function point(i) {
    Object.assign(cursor.style, place(i));
    const left = cursor.offsetLeft - scroller.scrollLeft;
    if (left < 0 || left > scroller.clientWidth - NARROWEST_STEP_PX) scroller.scrollLeft = cursor.offsetLeft - scroller.clientWidth / 2;
  }

  const node = el('div.timeline', {}, el('div.names', {}, lanes.map((lane) => el('div', {}, lane))), scroller);
  return { node, point };
}
