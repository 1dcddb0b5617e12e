// Uses the figures of a notebook in JupyterLab at random, and notes what goes wrong.
(seed) => {
  const panel = jupyterapp.shell.currentWidget;
  const { kernel } = panel.sessionContext.session;
  const faults = [];
  let edition = null; // with which each new caption must end; none while a cell runs

  const random = () => (seed = (seed * 48271) % (2 ** 31 - 1)) / 2 ** 31;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const pause = () => new Promise((done) => setTimeout(done, pick([0, 0, 0, 5, 16, 16, 30, 130])));
  const all = (box, selector) => [...box.querySelectorAll(selector)];
  const press = (node, key) => node.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

  kernel.iopubMessage.connect((_, { content }) => {
    if (content.ename || content.name === "stderr") faults.push(content.evalue ?? content.text);
  });
  new MutationObserver((changes) => {
    const parents = changes.map(({ target }) => target.parentElement);
    for (const target of parents.filter((parent) => parent?.matches(".slt-caption"))) {
      monkey.captions++;
      const text = target.textContent;
      const readouts = all(target.closest(".slt-figure"), ".slt-readout").map(({ value }) => value);
      if (target.matches(".slt-error") || /\bnan\b/.test(text)) faults.push(`${text} near ${readouts.join("; ")}`);
      else if (edition && !text.endsWith(`#${edition}`)) faults.push(`stale: ${text}`);
    }
  }).observe(panel.node, { subtree: true, characterData: true });

  async function drag(node, device, holder, end) {
    const { x, y, width, height } = node.getBoundingClientRect();
    const at = { clientX: x + width * random(), clientY: y + height * random() };
    const send = (to, type) =>
      to.dispatchEvent(new PointerEvent(type, { ...at, bubbles: true, buttons: 1, pointerId: 1, pointerType: "mouse" }));
    send(node, `${device}down`);
    for (let k = 0; k < 2; k++) {
      at.clientX += 300 * (random() - 0.5);
      at.clientY += 150 * (random() - 0.5);
      send(holder, `${device}move`);
      await pause();
    }
    send(holder, end);
  }

  function type(readout, [low, high]) {
    const value = low + (high - low) * 1.05 * random() ** 2; // now and then out of range
    readout.value = pick([value.toPrecision(3), value.toFixed(0)]);
    press(readout, "Enter");
  }

  const KEYS = ["ArrowLeft", "ArrowRight", "ArrowLeft", "ArrowRight", "Home", "End"];
  const MOVES = [
    [".noUi-handle", (handle) => press(handle, pick(KEYS))],
    [".noUi-handle", (handle) => drag(handle, "mouse", handle, "mouseup")],
    [".slt-grips > *", (grip) => drag(grip, "pointer", grip.parentNode, "lostpointercapture")],
    [".slt-readout", type],
    [".slt-options input, .slt-preset, .slt-play, .slt-action:not(:last-child)", (node) => node.click()],
  ];

  window.monkey = {
    captions: 0, // how many have been checked
    faults,

    async move(box, ranges, times) {
      while (times--) {
        const [selector, act] = pick(MOVES.filter(([selector]) => box.querySelector(selector)));
        const nodes = all(box, selector);
        const node = pick(nodes);
        await act(node, ranges[nodes.indexOf(node)]);
        await pause();
      }
      for (const play of all(box, ".slt-play[aria-pressed=true]")) play.click();
    },

    // A silent request is no cell: the viewer keeps its frames.
    async ask(answer) {
      const reply = await kernel.requestExecute({ code: "", silent: true, user_expressions: { answer } }).done;
      const { data, evalue } = reply.content.user_expressions.answer;
      return data?.["text/plain"] ?? void faults.push(evalue);
    },

    async run(code, newEdition) {
      edition = null;
      await kernel.requestExecute({ code }).done;
      edition = newEdition;
    },

    async runFigureCell(name) {
      edition = null;
      const defines = (cell) => cell.model.sharedModel.source.includes(`\ndef ${name}(`);
      panel.content.deselectAll();
      panel.content.activeCellIndex = panel.content.widgets.findIndex(defines);
      await jupyterapp.commands.execute("notebook:run-cell");
    },

    differences(box, truth) {
      const plain = (node) => node.innerHTML.replace(/slt[a-z0-9]+-/g, "@");
      const parsed = (innerHTML) => Object.assign(box.querySelector("g").cloneNode(), { innerHTML });
      const pairs = {
        picture: [all(box, ".slt-picture > g > g").map(plain), truth.pieces.map(parsed).map(plain)],
        caption: [box.querySelector(".slt-caption").textContent, truth.caption],
        readouts: [all(box, ".slt-readout").map(({ value }) => value), truth.readouts],
        choices: [all(box, "[type=radio]:checked").map((input) => input.parentNode.textContent), truth.choices],
      };
      return Object.entries(pairs)
        .filter(([, [seen, due]]) => String(seen) !== String(due))
        .map(([name, [seen, due]]) => (name === "picture" ? name : `${name} ${seen}, not ${due}`));
    },
  };
}
