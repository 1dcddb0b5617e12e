// One row for each control. Each has `node`, and `show(value)` to follow the setting.

const SWEEP = 4000; // milliseconds for Play, unless that would hold a stop for longer than
const LINGER = 500;
const MOST_RADIOS = 7; // more would push the other controls away from the picture
const DIGITS = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 10 });

// `figure` has `move(value)`, `say(text)`, `keepsUp()` and the `source` that makes the track.
function sliderRow(control, figure) {
  const { stops, texts, label, isWhole } = control;
  const readout = element("input", "slt-readout", {
    "aria-label": `${label}: type a value`,
    enterkeyhint: "done",
  });
  const play = button("", () => (playing ? stop() : start()), "slt-play");
  let [index, text, playing] = [-1, "", 0];
  const track = figure.source.track(control, (k) => {
    if (k === index) return;
    stop();
    figure.move(stops[k]);
  });

  function show(value) {
    index = nearest(stops, value);
    text = stops[index] === value ? texts[index] : DIGITS.format(value).replace("-", "−");
    if (readout.value !== text) readout.value = text;
    track.show(index, text);
  }

  // A new value counts as a change of selection, which every editor in a notebook would look into.
  readout.addEventListener("selectionchange", (event) => event.stopPropagation());
  readout.onfocus = () => readout.select();
  readout.onkeydown = ({ key }) => {
    if (key === "Escape") readout.value = text;
    if (key === "Enter") readout.onchange();
  };
  readout.onchange = () => {
    const typed = readout.value;
    if (typed === text) return;
    readout.value = text;
    try {
      const value = readNumber(typed, isWhole);
      if (value < stops[0] || value > stops.at(-1) || (isWhole && value % 1)) {
        throw new Error(
          `${label} must be a ${isWhole ? "whole " : ""}number from ${texts[0]} to ${texts.at(-1)}.`,
        );
      }
      const k = nearest(stops, value);
      const snaps = !figure.source.drawsAnything && stops[k] !== value;
      stop();
      figure.move(snaps ? stops[k] : value);
      if (snaps)
        figure.say(`This page has no picture for ${typed}, so it shows the nearest: ${texts[k]}.`);
    } catch (error) {
      figure.say(error.message);
    }
  };

  function start() {
    const last = stops.length - 1;
    // Reduced motion gets a few stills, a second apart.
    const stride = prefersStillness() ? Math.ceil(last / 6) : 1;
    const pace = prefersStillness() ? 1000 : Math.min(SWEEP / last, LINGER);
    if (index === last) figure.move(stops[0]);
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const steps = Math.floor(Math.min(now - before, pace + 150) / pace);
      if (steps && figure.keepsUp()) {
        before = now - ((now - before) % pace);
        figure.move(stops[Math.min(index + steps * stride, last)]);
      }
      if (index === last) stop();
      else playing = requestAnimationFrame(tick);
    };
    playing = requestAnimationFrame(tick);
    play.ariaPressed = "true";
  }

  function stop() {
    if (playing) play.ariaPressed = "false";
    cancelAnimationFrame(playing);
    playing = 0;
  }

  Object.assign(play, { ariaLabel: `Play ${label}`, title: "Play", ariaPressed: "false" });
  const name = element("span", "slt-label", {}, label);
  return {
    node: element("div", "slt-control slt-slider", {}, name, readout, track.node, play),
    show,
    stop,
  };
}

const choiceRow = (control, figure) =>
  (control.texts.length > MOST_RADIOS ? menuRow : radioRow)(control, figure);

function menuRow({ label, texts }, figure) {
  const menu = element("select", "slt-menu", {}, ...texts.map((text) => new Option(text)));
  menu.onchange = () => figure.move(menu.selectedIndex);
  const node = element("label", "slt-control", {}, element("span", "slt-label", {}, label), menu);
  return { node, show: (k) => (menu.selectedIndex = k) };
}

function radioRow({ label, texts }, figure) {
  const name = `slt${Math.random()}`;
  const inputs = texts.map(() => element("input", "", { type: "radio", name }));
  inputs.forEach((input, k) => (input.onchange = () => figure.move(k)));
  const options = inputs.map((input, k) => element("label", "", {}, input, texts[k]));
  const parts = [
    element("span", "slt-label", {}, label),
    element("div", "slt-options", {}, ...options),
  ];
  const node = element("div", "slt-control", { role: "radiogroup", "aria-label": label }, ...parts);
  return { node, show: (k) => (inputs[k].checked = true) };
}

function checkboxRow({ label }, figure) {
  const input = element("input", "", { type: "checkbox" });
  input.onchange = () => figure.move(Number(input.checked));
  const node = element(
    "div",
    "slt-control slt-options",
    {},
    element("label", "", {}, input, label),
  );
  return { node, show: (on) => (input.checked = Boolean(on)) };
}

function pointsRow({ label }, figure) {
  const how = figure.source.drawsAnything ? "drag them in the picture" : "choose a preset";
  return { node: element("div", "slt-control", {}, `${label}: ${how}`), show: () => {} };
}

const ROWS = { slider: sliderRow, choice: choiceRow, checkbox: checkboxRow, points: pointsRow };
