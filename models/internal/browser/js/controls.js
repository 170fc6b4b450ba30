// The members of form controls, by interface.

const { standIn } = require('interface');
const { stateOf, listOf } = require('tree');

// The caret is known only in an empty field. React saves it around each commit without looking at it.
function caret(control) {
  if (control.value === '' && /^(text|search|password|tel|textarea)$/.test(control.type)) return 0;
  return host.hasReact ? standIn('the selection in a text field') : host.unmodelled('the selection in a text field');
}

const selection = {
  get selectionStart() { return caret(this); },
  get selectionEnd() { return caret(this); },
};

const isChecked = (box) => stateOf(box).checked ?? box.hasAttribute('checked');

function rivalsOf(radio) {
  if (radio.type !== 'radio' || !radio.name || !radio.parentNode) return [];
  if (!radio.isConnected && !radio.closest('form')) return [];
  const isRival = (other) => other !== radio && other.type === 'radio' && other.name === radio.name && other.closest('form') === radio.closest('form');
  return [...radio.getRootNode().querySelectorAll('input')].filter(isRival);
}

// A setter that the page has put on an element does not see this. It returns a function that undoes the change.
function check(box, value) {
  const [was, displaced] = [isChecked(box), value ? rivalsOf(box).filter(isChecked) : []];
  const write = (own, others) => {
    stateOf(box).checked = own;
    for (const other of displaced) stateOf(other).checked = others;
  };
  write(value, false);
  return () => write(was, true);
}

const input = {
  get type() {
    const type = (this.getAttribute('type') ?? 'text').toLowerCase();
    return /^(text|search|password|tel|button|checkbox|radio|submit|reset|hidden|file|color|number|email|url|range|date)$/.test(type) ? type : host.unmodelled(`<input type=${type}>`);
  },
  set type(type) { this.setAttribute('type', type); },
  // Most types rewrite or reject some values.
  get value() {
    const { type } = this;
    const value = stateOf(this).value ?? this.getAttribute('value') ?? (/^(checkbox|radio)$/.test(type) ? 'on' : '');
    const asWritten = type === 'number' ? /^(-?\d+)?$/.test(value)
      : /^(email|url)$/.test(type) ? /^[!-+\--~]*$/.test(value) : !/^(file|color|range|date)$/.test(type) && !/[\n\r]/.test(value);
    return asWritten ? value : host.unmodelled(`this value of <input type=${type}>`);
  },
  set value(text) {
    const value = text === null ? '' : `${text}`;
    if (/^(button|checkbox|radio|submit|reset|hidden)$/.test(this.type)) this.setAttribute('value', value);
    else stateOf(this).value = value;
  },
  get defaultValue() { return this.getAttribute('value') ?? ''; },
  set defaultValue(text) { this.setAttribute('value', text); },
  get checked() { return isChecked(this) && (this.type !== 'radio' || !rivalsOf(this).some(isChecked) || host.unmodelled('two checked radio buttons in a group')); },
  set checked(value) { check(this, !!value); },
  get form() { return this.hasAttribute('form') ? host.unmodelled('the form attribute') : this.closest('form'); },
  get defaultChecked() { return this.hasAttribute('checked'); },
  set defaultChecked(value) { this.toggleAttribute('checked', !!value); },
};

const textarea = {
  get type() { return 'textarea'; },
  get value() { return (stateOf(this).value ?? this.textContent).replace(/\r\n?/g, '\n'); },
  set value(text) { stateOf(this).value = text === null ? '' : `${text}`; },
  get defaultValue() { return this.textContent; },
  set defaultValue(text) { this.textContent = text; },
};

const button = {
  get type() { return /^(reset|button)$/i.exec(this.getAttribute('type'))?.[0].toLowerCase() ?? 'submit'; },
  set type(type) { this.setAttribute('type', type); },
};

const optionsOf = (menu) => (menu.matches('[multiple], [size]') ? host.unmodelled('a <select> that is a list') : [...menu.querySelectorAll('option')]);

// A script's choice holds while that option is there. A choice of none holds until the options change.
function chosenIn(menu) {
  const options = optionsOf(menu);
  const { chosen, among } = stateOf(menu);
  if (chosen === null && among !== options.length) host.unmodelled('changing the options of a <select> with none chosen');
  if (chosen === null || options.includes(chosen)) return chosen;
  return options.findLast((each) => each.hasAttribute('selected')) ?? options.find((each) => !each.disabled);
}

const choose = (menu, chosen) => Object.assign(stateOf(menu), { chosen, among: optionsOf(menu).length });
const menuOf = (item) => item.closest('select') ?? host.unmodelled('choosing an <option> outside a <select>');

const select = {
  get type() { return this.multiple ? 'select-multiple' : 'select-one'; },
  get options() { return listOf('HTMLOptionsCollection', () => optionsOf(this)); },
  get selectedIndex() { return optionsOf(this).indexOf(chosenIn(this)); },
  set selectedIndex(index) { choose(this, optionsOf(this)[index >> 0] ?? null); },
  get value() { return chosenIn(this)?.value ?? ''; },
  set value(text) { choose(this, optionsOf(this).find((each) => each.value === `${text}`) ?? null); },
};

const option = {
  get value() { return this.getAttribute('value') ?? this.textContent.replace(/[ \t\n\f\r]+/g, ' ').replace(/^ | $/g, ''); },
  set value(text) { this.setAttribute('value', text); },
  get selected() { return chosenIn(menuOf(this)) === this; },
  set selected(value) { if (value || this.selected) choose(menuOf(this), value ? this : undefined); },
  get defaultSelected() { return this.hasAttribute('selected'); },
  set defaultSelected(value) { this.toggleAttribute('selected', !!value); },
};

module.exports = {
  check,
  isChecked,
  HTMLInputElement: [input, selection],
  HTMLTextAreaElement: [textarea, selection],
  HTMLButtonElement: [button],
  HTMLSelectElement: [select],
  HTMLOptionElement: [option],
};
