// A setting is { stacked, seed, values }. Here are its key and its link.

const keyOf = ({ stacked, seed, values }) => JSON.stringify([Number(stacked), seed, values]);

function settingOf(key) {
  const [stacked, seed, values] = JSON.parse(key);
  return { stacked, seed, values };
}

const changed = (setting, changes) => ({
  ...setting,
  values: Object.assign([...setting.values], changes),
});

// The setting in words that fit an address or a file name.
function wordsOf(spec, { seed, values }) {
  const word = ({ kind, texts }, value) =>
    kind === "slider" || kind === "points" ? String(value) : texts[value];
  const words = spec.controls.map((control, place) => [control.name, word(control, values[place])]);
  return spec.isRandom ? [...words, ["seed", String(seed)]] : words;
}

function linkTo(spec, setting) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams([["figure", spec.name], ...wordsOf(spec, setting)]);
  return address.href;
}

// The seed and values that the page's address asks of this figure. What does not fit is left out.
function linked(spec, source) {
  const words = new URLSearchParams(location.hash.slice(1));
  if (words.get("figure") !== spec.name) return null;
  const read = ({ name, kind, stops, texts, isWhole }) => {
    const word = words.getAll(name).at(-1) ?? "?";
    if (kind === "choice" || kind === "checkbox") return stops[texts.indexOf(word)];
    const numbers = word.split(",").map(Number);
    const [value] = numbers;
    if (!numbers.every(Number.isFinite)) return undefined;
    if (kind === "points") {
      const pairs = numbers.flatMap((x, k) => (k % 2 ? [[numbers[k - 1], x]] : []));
      const alike = (stop) =>
        source.drawsAnything ? stop.length === pairs.length : String(stop) === word;
      return stops.some(alike) ? pairs : undefined;
    }
    if (value < stops[0] || value > stops.at(-1) || (isWhole && value % 1)) return undefined;
    return source.drawsAnything ? value : stops[nearest(stops, value)];
  };
  const seed = spec.isRandom && /^\d{1,9}$/.test(words.get("seed")) ? Number(words.get("seed")) : 0;
  const values = spec.controls.map((control, place) => read(control) ?? spec.defaults[place]);
  return { seed: seed % source.samples, values };
}
