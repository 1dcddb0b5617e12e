// The viewer: it holds frames, and paints the one for its controls' setting.
//
// It knows nothing of where frames come from. A `source` has
//   choose(key)      the reader is at this setting: send its frame, unless it was sent
//   want(keys)       the first is the setting in view, and the others are likely to follow
//   track(control, onMove)   a slider: { node, show(index, text) }
//   save(format, frame)      a promise of a file's content, for each of its `formats`
//   drawsAnything, samples, hasLinks, and a `page` that it shares with the lesson's questions
// and it calls the viewer's receive(batch), follow(key), halt(reason) and say(text).

const NARROW = 600; // pixels, below which the panels are stacked
const REST = 120; // milliseconds without a move
const FLOW = 120; // milliseconds between pictures, within which they count as flowing
const PATIENCE = 700; // milliseconds, after which a picture that lags and stands still is dimmed

function showFigure(root, spec, source, startKey) {
  const [pieces, frames] = [new Map(), new Map()];
  let setting = { ...settingOf(startKey), stacked: false };
  let [painted, attended, isInView, isUnsent, halted] = [null, null, false, false, ""];
  let [restTimer, patienceTimer, paintedAt, waiting] = [0, 0, 0, []];
  let [drawsAhead, isDimmed, lastAsked] = [false, false, []];
  const life = new AbortController();
  const hand = watchHand(root, () => isInView && ask(), life);
  const isCaughtUp = () => painted?.key === keyOf(setting);
  const isHeld = (some) => frames.has(keyOf(some));
  const keepsUp = () => isCaughtUp() || (drawsAhead && !isDimmed);
  const sliderStops = spec.controls.map(({ kind, stops }) => (kind === "slider" ? stops : []));
  const stopsInHand = () => sliderStops[attended] ?? [];
  const placeInHand = () => nearest(stopsInHand(), setting.values[attended]);

  // Frames

  function receive(batch) {
    if (batch.drop) frames.clear();
    drawsAhead &&= !batch.drop;
    if (batch.drop === "all") pieces.clear();
    for (const [number, piece] of Object.entries(batch.pieces)) pieces.set(Number(number), piece);
    let chosen;
    for (const packed of batch.frames) {
      if (![packed.grips, ...packed.pieces].every((number) => pieces.has(number))) continue;
      const frame = { ...packed, setting: settingOf(packed.key), grips: pieces.get(packed.grips) };
      Object.assign(frame, {
        key: keyOf(frame.setting),
        pieces: packed.pieces.map((k) => pieces.get(k)),
      });
      frames.set(frame.key, frame);
      if (frame.isChosen) chosen = frame;
      else drawsAhead = true;
    }
    paint(frames.get(keyOf(setting)) ?? standIn() ?? chosen);
    if (batch.drop) restSoon();
  }

  // In motion, the nearest frame along the attended slider may show, with its own caption.
  function standIn() {
    const [stops, here] = [stopsInHand(), placeInHand()];
    for (let step = 0; step < Math.min(2 * stops.length, 200); step++) {
      const k = here + (step % 2 ? -(step + 1) / 2 : step / 2);
      const frame = k in stops && frames.get(keyOf(changed(setting, { [attended]: stops[k] })));
      if (frame?.pieces?.length) return frame;
    }
    return undefined;
  }

  function paint(frame) {
    if (frame && frame !== painted) {
      painted = frame;
      paintedAt = performance.now();
      dim(false);
      const isError = !frame.pieces.length;
      if (!isError) grips.show(frame, picture.paint(frame, spec.sizes[Number(setting.stacked)]));
      if (caption.firstChild.data !== frame.caption) caption.firstChild.data = frame.caption;
      caption.classList.toggle("slt-error", isError);
      screen.classList.toggle("slt-stale", isError);
    }
    screen.ariaBusy = String(!isCaughtUp());
    if (isCaughtUp()) settle(painted.pieces.length > 0);
    else patienceTimer ||= setTimeout(dim, PATIENCE, true);
  }

  function dim(isOn) {
    clearTimeout(patienceTimer);
    [patienceTimer, isDimmed] = [0, isOn];
    root.classList.toggle("slt-waiting", isOn);
  }

  function settle(isShown) {
    dim(false);
    for (const resolve of waiting.splice(0)) resolve(isShown);
  }

  // Moves

  function goTo(next) {
    setting = { ...setting, ...next };
    rows.forEach((row, place) => row.show(setting.values[place]));
    paint(frames.get(keyOf(setting)) ?? standIn());
    restSoon();
  }

  function choose(next) {
    if (halted) return goTo({});
    say("");
    if (keyOf({ ...setting, ...next }) === keyOf(setting)) return;
    if (caption.ariaBusy !== "true") caption.ariaBusy = "true"; // a screen reader waits for the last
    // While frames drawn ahead keep up, we ask for none: it would come too late.
    const flows = drawsAhead && hand.isMoving() && performance.now() - paintedAt < FLOW;
    const from = placeInHand();
    goTo(next);
    isUnsent = true;
    if (!isHeld(setting) && !(flows && standIn())) tell();
    if (attended === null) hand.letGo();
    else hand.move(from, placeInHand());
  }

  function jump(next) {
    for (const row of rows) row.stop?.();
    attended = null;
    choose(next);
  }

  function tell() {
    if (isUnsent) source.choose(keyOf(setting));
    isUnsent = false;
  }

  function restSoon() {
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      caption.ariaBusy = "false";
      tell();
      if (isInView) ask();
    }, REST);
  }

  function ask() {
    if (halted) return;
    if (!isInView || document.hidden) return source.want([]);
    const course = hand.course();
    const next = likelyNext(spec, setting, attended, course, isHeld);
    const isNews = drawsAhead && next.length + lastAsked.length > 0;
    if (course.stride && !isNews) return;
    lastAsked = next;
    // A hand in motion will have left its setting by the time that is drawn.
    const inView = (course.stride && painted?.setting) || setting;
    source.want([...new Set([inView, ...next].map(keyOf))]);
  }

  function attend(place) {
    if (place === attended) return;
    attended = place;
    if (isInView) ask();
  }

  // With a reason, nothing can move; with none, all can again.
  function halt(reason) {
    if (reason === halted) return;
    halted = reason;
    for (const row of rows) row.stop?.();
    for (const part of [controls, buttons, grips.layer]) part.inert = Boolean(reason);
    if (reason && painted) goTo({ seed: painted.setting.seed, values: painted.setting.values });
    isUnsent = !reason;
    if (!reason) restSoon();
    settle(false);
    say(reason);
  }

  // The page

  function say(...parts) {
    if (parts[0] || status.firstChild) status.replaceChildren(...parts.filter(Boolean));
  }

  function bringIntoView(cause) {
    const event = new CustomEvent("slt-show", {
      bubbles: true,
      cancelable: true,
      detail: { cause },
    });
    const behavior = cause === "link" || prefersStillness() ? "instant" : "smooth";
    if (root.dispatchEvent(event))
      stage.scrollIntoView({ block: cause === "link" ? "center" : "nearest", behavior });
  }

  function followLink() {
    const next = source.hasLinks && linked(spec, source);
    if (!next) return;
    jump(next);
    // The figures above are still taking their room.
    for (const delay of [0, 400, 1200]) setTimeout(bringIntoView, delay, "link");
  }

  // A question sends every figure of this name to a preset, and hears whether it got there.
  function hearQuestion({ detail: { page, show, answers } }) {
    const [, values] = spec.presets.find(([name]) => name === show[1]) ?? [];
    if (page !== source.page || show[0] !== spec.name || !values || halted) return;
    jump({ values, seed: 0 });
    const isShown = new Promise((resolve) => waiting.push(resolve));
    answers.push({ root, isShown, bringIntoView });
    tell();
    paint();
  }

  const picture = makePicture();
  const move = (changes) => choose(changed(setting, changes));
  const grips = makeGrips(
    { controls: spec.controls, values: () => setting.values, move, attend },
    source.drawsAnything,
  );
  const screen = element("div", "slt-screen", {}, picture.svg, grips.layer);
  const caption = element("p", "slt-caption", { "aria-live": "polite" }, "");
  const stage = element("div", "slt-stage", {}, screen, caption);
  const status = element("p", "slt-status", { role: "status" });
  const rows = spec.controls.map((control, place) => {
    const moveOne = (value) => {
      attend(place);
      move({ [place]: value });
    };
    const row = ROWS[control.kind](control, { source, say, keepsUp, move: moveOne });
    for (const type of ["pointerenter", "focusin"])
      row.node.addEventListener(type, () => attend(place));
    return row;
  });
  const controls = element("div", "slt-controls", {}, ...rows.map(({ node }) => node));
  const actions = [
    spec.isRandom &&
      button("New sample", () => jump({ seed: (setting.seed + 1) % source.samples })),
    (spec.isRandom || rows.length) &&
      button("Reset", () => jump({ seed: 0, values: spec.defaults })),
    ...sharingButtons(spec, source, { setting: () => setting, frame: () => painted, say, tell }),
  ];
  const presets = spec.presets.map(([name, values]) =>
    button(name, () => jump({ values }), "slt-preset"),
  );
  const buttons = element(
    "div",
    "slt-buttons",
    {},
    ...presets,
    element("div", "slt-actions", {}, ...actions.filter(Boolean)),
  );
  root.classList.add("slt-figure");
  keepKeys(root);
  root.replaceChildren(stage, controls, buttons, status);

  let width = 0;
  function fit() {
    // A caption may need one more line. It then keeps it, so that the controls do not bob.
    caption.style.minHeight = width === root.offsetWidth ? `${caption.offsetHeight}px` : "";
    width = root.offsetWidth;
    if (!width || width < NARROW === setting.stacked) return;
    reshape(width < NARROW);
    if (isInView) ask();
  }
  function reshape(stacked) {
    root.classList.toggle("slt-stacked", stacked);
    picture.svg.style.aspectRatio = spec.sizes[Number(stacked)].join("/");
    goTo({ stacked });
  }
  reshape(false);
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  const sight = new IntersectionObserver((entries) => {
    fit();
    if (isInView === entries.at(-1).isIntersecting) return;
    isInView = !isInView;
    ask();
  });
  sizes.observe(root);
  sight.observe(root);
  document.addEventListener("visibilitychange", () => isInView && ask(), life);
  document.addEventListener("slt-answered", hearQuestion, life);
  addEventListener("hashchange", followLink, life);
  setTimeout(followLink);

  function follow(key) {
    const { seed, values } = settingOf(key);
    isUnsent = false;
    goTo({ seed, values });
  }

  function close() {
    for (const row of rows) row.stop?.();
    for (const observer of [sizes, sight]) observer.disconnect();
    life.abort();
    clearTimeout(restTimer);
  }

  return { receive, follow, halt, say, close };
}
