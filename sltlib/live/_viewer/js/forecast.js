// The settings that the reader is likely to reach next, the likeliest first.

const NEIGHBOURS = [1, -1, 2, -2];
const NEXT_DOOR = [1, -1]; // enough for a control that is not yet under the pointer or the focus

// The places 0 to n − 1, in an order such that every beginning is spread evenly over them all.
function coarseToFine(n) {
  const shares = [0];
  for (let gap = 1 / 2; shares.length < 2 * n; gap /= 2) shares.push(...shares.map((x) => x + gap));
  return [1, ...shares].map((share) => Math.round(share * (n - 1)));
}

// The places that a drag will cross, if it turns where it did before, or else at the ends. A frame
// that we hold within half a stride of one will do for it.
function pathAhead(here, last, { stride, soonest, latest, ...turns }, isHeld) {
  const [low, high] = [Math.max(turns.low, 0), Math.min(turns.high, last)];
  const [path, span, reach] = [[], high - low, Math.abs(stride)];
  for (let moves = soonest; moves < latest && span > 0; moves++) {
    const k = high - Math.abs(span - (Math.abs(here - low + moves * stride) % (2 * span)));
    const around = Array.from({ length: reach }, (_, j) => k + j - Math.floor(reach / 2));
    if (!around.some(isHeld)) path.push(k);
  }
  return path;
}

// The neighbours of the attended control come first, then the presets, then its other stops.
// The other controls' stops follow. A hand that "drags" needs none of those, and in motion only
// its path. One that "steps" needs only neighbours, and one that is "elsewhere" nothing.
function likelyNext(spec, setting, attended, course, isHeld) {
  if (course.does === "elsewhere") return [];
  const lines = spec.controls.map(({ kind, stops }, place) => {
    if (kind === "points" || (course.does && place !== attended)) return [];
    const at = (k) => changed(setting, { [place]: stops[k] });
    const here = nearest(stops, setting.values[place]);
    if (course.stride)
      return pathAhead(here, stops.length - 1, course, (k) => isHeld(at(k))).map(at);
    const near = [...(place === attended ? NEIGHBOURS : NEXT_DOOR), 0].map((k) => here + k);
    const far = course.does === "steps" ? [here + 3, here - 3] : coarseToFine(stops.length);
    return [...new Set([...near, ...far])].filter((k) => k in stops).map(at);
  });
  if (course.stride) return lines.flat();
  const [first = []] = attended === null ? [] : lines.splice(attended, 1);
  const ranked = lines.flatMap((line) => line.map((next, rank) => [rank, next]));
  const others = ranked.sort(([a], [b]) => a - b).map(([, next]) => next);
  const presets = [...spec.presets.map(([, values]) => values), spec.defaults];
  const all = [...first, ...others];
  const split = first.length ? NEIGHBOURS.length : NEXT_DOOR.length * lines.length;
  all.splice(split, 0, ...presets.map((values) => ({ ...setting, values })));
  // The kernel keeps room for the first few. Far stops must not move up into their places.
  return all.filter((next, rank) => rank < NEIGHBOURS.length || !isHeld(next));
}
