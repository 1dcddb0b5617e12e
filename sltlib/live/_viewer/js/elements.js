// Building the page. Strings become text, never markup.

function element(tag, className, attributes = {}, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function button(text, action, className = "slt-action") {
  const node = element("button", className, { type: "button" }, text);
  node.onclick = action;
  return node;
}

// JupyterLab would take the keys for its commands: X cuts the cell. We leave it those that save
// and run. Its shortcuts match whatever has the focus, so a mark further out would come too late.
function keepKeys(root) {
  root.onkeydown = ({ target, key, ctrlKey, metaKey, shiftKey }) => {
    const saves = (ctrlKey || metaKey) && key.toLowerCase() === "s";
    const runs = (ctrlKey || metaKey || shiftKey) && key === "Enter";
    target.toggleAttribute("data-lm-suppress-shortcuts", !saves && !runs);
  };
}

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
