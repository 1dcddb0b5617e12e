// Times a slider from inside the page, in the same way whichever library draws the picture.
(() => {
  let sent = 0; // slider values sent to the kernel
  let answered = 0; // the last of them for which the kernel has sent a change
  let drawn = 0; // the last answer that changed the picture
  const text = (data) => (typeof data === "string" ? data : new TextDecoder().decode(data.slice(0, 1500)));
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (/"state":\{"(index|value)"/.test(text(data))) sent += 1;
    send.call(this, data);
  };
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        if (/"method": ?"(update|custom)"|display_data/.test(text(data))) answered = sent;
      });
    }
  };
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawn = answered;
    drawImage.apply(this, args);
  };
  const isPicture = (node) => node.matches?.("img, svg") || node.querySelector?.("img, svg");
  const observer = new MutationObserver((changes) => {
    const redraws = (change) => change.target.closest?.("svg") || [...change.addedNodes].some(isPicture);
    if (changes.some(redraws)) drawn = answered;
  });
  const frame = () => new Promise(requestAnimationFrame);

  window.stopwatch = {
    watch(handle) {
      observer.disconnect();
      const output = handle.closest(".jp-OutputArea, .slt-figure") ?? document.body;
      observer.observe(output, { subtree: true, childList: true, attributes: true });
    },

    // Milliseconds from the next key press to the first animation frame with a new picture.
    async step(patience = 3000) {
      const before = sent;
      const key = await new Promise((done) => addEventListener("keydown", done, { once: true, capture: true }));
      while (drawn <= before) if ((await frame()) - key.timeStamp > patience) return null;
      return performance.now() - key.timeStamp;
    },

    // Milliseconds from the request for the page to the first slider's answer, pressed on sight.
    async firstMove() {
      let handle;
      while (!(handle = document.querySelector(".noUi-handle"))) await frame();
      handle.focus();
      this.watch(handle);
      const answer = this.step(30_000);
      handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      return (await answer) && performance.now();
    },

    // Values answered and painted per second, as the mouse sweeps to and fro, moving every frame.
    async drag(handle, seconds) {
      const track = handle.closest(".noUi-base").getBoundingClientRect();
      const stride = track.width / Math.min(Number(handle.ariaValueMax) - Number(handle.ariaValueMin), 60);
      const grip = handle.getBoundingClientRect();
      let [x, direction, values, counted] = [grip.x + grip.width / 2, 1, 0, drawn];
      const mouse = (type) =>
        handle.dispatchEvent(new MouseEvent(type, { bubbles: true, buttons: 1, clientX: x, clientY: grip.y }));
      mouse("mousedown");
      const start = await frame();
      let now = start;
      while (now - start < 1000 * seconds) {
        if (x + stride > track.right + 1) direction = -1;
        if (x - stride < track.left - 1) direction = 1;
        x += direction * stride;
        mouse("mousemove");
        now = await frame();
        if (drawn > counted) [values, counted] = [values + 1, drawn];
      }
      mouse("mouseup");
      return (1000 * values) / (now - start);
    },
  };
})();
