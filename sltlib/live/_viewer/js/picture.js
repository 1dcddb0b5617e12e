// Paints frames, changing only what differs from the one on the screen.

const SVG = "http://www.w3.org/2000/svg";

function makePicture() {
  const svg = document.createElementNS(SVG, "svg");
  const group = svg.appendChild(document.createElementNS(SVG, "g"));
  svg.setAttribute("class", "slt-picture");
  svg.setAttribute("role", "img");
  group.setAttribute("transform", "scale(1 -1)");
  const prefix = `slt${Math.random().toString(36).slice(2)}-`; // ids are shared by the whole page
  let shapes = new Map(); // those on the screen, by their markup less the values

  function parse(piece, values) {
    const node = document.createElementNS(SVG, "g");
    node.innerHTML = piece.replaceAll("@", prefix);
    const attributes = [...node.querySelectorAll("*")].flatMap((part) => [...part.attributes]);
    return { node, attributes, values };
  }

  // A new element has JupyterLab restyle all its ancestors, so we alter one of the same form.
  function nodeFor(piece, spare) {
    const values = [];
    const form = piece.replace(/="([^"]*)"/g, (_, value) => {
      values.push(value);
      return value.includes("@") ? value : ""; // WebKit would not follow a change of id
    });
    const shape = spare.get(form)?.shift() ?? parse(piece, values);
    values.forEach((value, k) => {
      if (value !== shape.values[k]) shape.attributes[k].value = value.replaceAll("@", prefix);
    });
    shape.values = values;
    shapes.set(form, [...(shapes.get(form) ?? []), shape]);
    return shape.node;
  }

  // Returns the box in view: the frame's own, widened to the shape that the picture keeps.
  function paint({ pieces, box: [left, bottom, right, top], caption }, [width, height]) {
    const spare = shapes;
    shapes = new Map();
    const wanted = pieces.map((piece) => nodeFor(piece, spare));
    for (const unused of spare.values()) for (const { node } of unused) node.remove();
    let next = group.firstChild;
    for (const node of wanted) {
      if (node === next) next = next.nextSibling;
      else group.insertBefore(node, next);
    }
    const scale = Math.max((right - left) / width, (top - bottom) / height);
    const view = { width: width * scale, height: height * scale };
    Object.assign(view, {
      left: (left + right - view.width) / 2,
      top: (top + bottom + view.height) / 2,
    });
    const viewBox = `${view.left} ${-view.top} ${view.width} ${view.height}`;
    if (svg.getAttribute("viewBox") !== viewBox) svg.setAttribute("viewBox", viewBox);
    svg.setAttribute("aria-label", caption || "A figure");
    return view;
  }

  return { svg, paint };
}
