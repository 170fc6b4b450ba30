// Receives the driver's real clicks. These listeners come first and leave the events alone.
(function ({ record, pace, work, plan }) {
  const [ENTER, CLICK] = [1, 5];
  const waiting = plan.clicks.map((click) => ({ ...click, release: work.hold() }));
  let current;

  // An element with no place on the screen gets a transparent patch to be clicked on. Hits on a
  // pseudo-element go to its element, and the patch is in neither the DOM nor the layout.
  const patches = new CSSStyleSheet();
  patches.replaceSync(waiting.filter((click) => click.patched).map(({ selector, point }) => `:is(${selector})::after {
    content: ''; position: fixed; left: ${point.x - 1}px; top: ${point.y - 1}px; width: 3px; height: 3px; z-index: 2147483647;
  }`).join('\n'));
  if (patches.cssRules.length > 0) document.adoptedStyleSheets = [patches];

  function find(selector) {
    try {
      return document.querySelector(selector);
    } catch {
      return null;
    }
  }

  // The centre, or failing that a corner, where the element is not covered by a child.
  function pointOn(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const points = [[width / 2, height / 2], [1, 1], [width - 1, height - 1]];
    return points.map(([x, y]) => ({ x: left + x, y: top + y })).find(({ x, y }) => document.elementFromPoint(x, y) === element);
  }

  function listen(type, listener) {
    addEventListener(type, (event) => event.isTrusted && listener(event), true);
  }

  listen('pointerdown', (event) => {
    current = waiting.shift();
    const element = find(current.selector);
    if (!element) {
      record.report({ aim: { click: current.index, missing: true } });
      return;
    }
    if (plan.rehearsal) record.report({ aim: { click: current.index, point: pointOn(element) } });
    // An element that has moved or cannot be patched still gets the release and the click.
    if (event.target !== element) element.setPointerCapture(event.pointerId);
  });
  // The click follows in the same task, unless the element is disabled or gone.
  listen('pointerup', () => current.release());
  listen('click', () => {
    // A label passes a second click on to its control.
    if (!current || current.entered) return;
    current.entered = true;
    pace.before(ENTER, CLICK, current.index);
    record.mark(ENTER, CLICK, current.index);
    pace.after(ENTER);
  });
})
