// Dragging in the picture. A frame says where each stop lies, so we only look for the nearest.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

// `figure` has the controls, their `values()`, `move(changes)` and `attend(place of a control)`.
function makeGrips(figure, pointsAreFree) {
  const layer = element("div", "slt-grips");
  const placeOf = (grip) => figure.controls.findIndex(({ name }) => name === grip.name);
  const stopOf = (grip, values) =>
    nearest(figure.controls[placeOf(grip)].stops, values[placeOf(grip)]);
  const toStop = (grip, k) => ({ [placeOf(grip)]: figure.controls[placeOf(grip)].stops[k] });
  let [text, grips, view, targets, shown, dragged] = ["[]", [], null, [], "", null];

  // A target is a box or a spot. `take(x, y)` gives a function from the pointer to the changes.
  function axes(box, rails) {
    const take = (x0, y0) => {
      const chosen = [
        ["x", x0],
        ["y", y0],
      ].flatMap(([axis, at]) => {
        const rivals = rails.filter((grip) => grip[axis]);
        return (
          rivals[
            nearest(
              rivals.map((grip) => grip[axis][stopOf(grip, figure.values())]),
              at,
            )
          ] ?? []
        );
      });
      const change = (grip, x, y) => toStop(grip, grip.x ? nearest(grip.x, x) : nearest(grip.y, y));
      return (x, y) => Object.assign({}, ...chosen.map((grip) => change(grip, x, y)));
    };
    const ways = ["x", "y"].filter((axis) => rails.some((grip) => grip[axis])).join("");
    return { box, take, grip: rails[0], className: `slt-rail slt-rail-${ways}` };
  }

  function handle(grip, values) {
    const k = stopOf(grip, values);
    const distances = (x, y) => grip.x.map((_, j) => Math.hypot(grip.x[j] - x, grip.y[j] - y));
    const take = () => (x, y) => toStop(grip, nearest(distances(x, y), 0));
    return { spot: [grip.x[k], grip.y[k]], take, grip, className: "slt-handle" };
  }

  function point(grip, spot, j) {
    const to = (i, k) => {
      const points = [...figure.values()[placeOf(grip)]];
      const inside = (grid, at) => grid[Math.max(0, Math.min(at, grid.length - 1))];
      points[j] = [inside(grip.grids[0], i), inside(grip.grids[1], k)];
      return { [placeOf(grip)]: points };
    };
    const nudge = ([right, up]) => {
      const [x, y] = figure.values()[placeOf(grip)][j];
      return to(nearest(grip.grids[0], x) + 4 * right, nearest(grip.grids[1], y) + 4 * up);
    };
    const take = () => (x, y) => to(nearest(grip.x, x), nearest(grip.y, y));
    const label = `${figure.controls[placeOf(grip)].label}, point ${j + 1}: move with the arrow keys`;
    return { spot, take, nudge, label, grip, className: "slt-handle" };
  }

  function place(node, { box, spot, label, className }) {
    const [left, bottom, right, top] = box ?? [...spot, ...spot];
    const [across, down] = [
      (x) => `${(100 * x) / view.width}%`,
      (y) => `${(100 * y) / view.height}%`,
    ];
    Object.assign(node.style, { left: across(left - view.left), top: down(view.top - top) });
    Object.assign(node.style, {
      width: box ? across(right - left) : "",
      height: box ? down(top - bottom) : "",
    });
    node.className = className;
    if (label) Object.assign(node, { tabIndex: 0, role: "application", ariaLabel: label });
  }

  function show(frame, frameView) {
    if (frame.grips !== text) grips = JSON.parse((text = frame.grips));
    const { values } = frame.setting;
    const rails = grips.filter((grip) => !(grip.x && grip.y));
    const boxes = new Set(rails.map(({ box }) => String(box)));
    targets = [...boxes].map((box) => rails.filter((grip) => String(grip.box) === box));
    targets = targets.map((together) => axes(together[0].box, together));
    for (const grip of grips.filter(({ x, y }) => x && y)) {
      if (!grip.points) targets.push(handle(grip, values));
      else if (pointsAreFree) targets.push(...grip.points.map((spot, j) => point(grip, spot, j)));
    }
    const isInside = ([x, y], box) =>
      box[0] - 1 <= x && x <= box[2] + 1 && box[1] - 1 <= y && y <= box[3] + 1;
    targets = targets.filter(({ spot, grip }) => !spot || isInside(spot, grip.box));
    view = frameView;
    const places = JSON.stringify([view, targets.map(({ box, spot }) => box ?? spot)]);
    if (places === shown) return;
    shown = places;
    while (layer.children.length > targets.length) layer.lastChild.remove();
    targets.forEach((target, k) =>
      place(layer.children[k] ?? layer.appendChild(element("div")), target),
    );
  }

  const targetOf = (event) => targets[[...layer.children].indexOf(event.target)];
  function position({ clientX, clientY }) {
    const { left, top, width } = layer.getBoundingClientRect();
    return [
      view.left + ((clientX - left) * view.width) / width,
      view.top - ((clientY - top) * view.width) / width,
    ];
  }
  layer.onpointerover = (event) => targetOf(event) && figure.attend(placeOf(targetOf(event).grip));
  layer.onpointerdown = (event) => {
    if (event.button || !targetOf(event)) return;
    dragged = targetOf(event).take(...position(event));
    layer.setPointerCapture(event.pointerId);
    // A finger may only be starting to scroll the page.
    if (event.pointerType === "mouse" && targetOf(event).box) layer.onpointermove(event);
  };
  layer.onpointermove = (event) => dragged && figure.move(dragged(...position(event)));
  layer.onlostpointercapture = (event) => event.target === layer && (dragged = null);
  layer.onkeydown = (event) => {
    if (!ARROWS[event.key] || !targetOf(event)?.nudge) return;
    event.preventDefault();
    figure.move(targetOf(event).nudge(ARROWS[event.key]));
  };

  return { layer, show };
}
