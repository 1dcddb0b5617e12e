// Slides are the same page with most of it hidden, so the figures keep their settings.
"use strict";

const lesson = byId("lesson");
const [backButton, counter, forwardButton] = byId("stepper").children;
const inSlides = () => document.body.classList.contains("slides");
const allBlocks = () => [...lesson.querySelectorAll(":scope > .text > *, :scope > .output")];
const isHeading = (block) => block.matches("h1, h2, h3, h4");
const isFigure = (block) => block.querySelector(".slt-figure") !== null;
const wordsOf = (heading) =>
  [...heading.cloneNode(true).childNodes].filter((node) => !node.matches?.(".anchor-link"));
let slides = []; // each is a list of blocks: headings, paragraphs, formulas, outputs
let current = 0;

// Fills each slide with as much as fits. A section starts a new one, and a figure has its own.
function paginate() {
  lesson.classList.add("measuring");
  const style = getComputedStyle(lesson);
  const room = lesson.clientHeight - 2 * parseFloat(style.paddingTop) - parseFloat(style.fontSize);
  const box = (block) => block.getBoundingClientRect();
  // A heading, a question, or a sentence that runs on into a formula stays with what follows.
  const runsOn = (block) =>
    block.matches("p") ? /[a-z:,]\s*$/.test(block.textContent) : block.querySelector(".slt-question");
  slides = [];
  for (const block of allBlocks().filter((block) => box(block).height > 0)) {
    const slide = slides.at(-1);
    const fitsAfter = (first) => box(block).bottom - box(first).top <= room;
    if (!slide || block.matches("h1, h2") || isFigure(slide.at(-1))) slides.push([block]);
    else if (slide.every(isHeading) || (!isFigure(block) && fitsAfter(slide[0]))) slide.push(block);
    else {
      const next = [block];
      const moves = (last) => isHeading(last) || (runsOn(last) && fitsAfter(last) && !isFigure(block));
      while (moves(slide.at(-1)) && !slide.slice(0, -1).every(isHeading)) next.unshift(slide.pop());
      slides.push(next);
    }
  }
  lesson.classList.remove("measuring");
}

// The picture gives up as much height as the caption and the controls need.
function fitPicture() {
  const picture = lesson.querySelector(".on-slide .slt-picture");
  if (!picture) return;
  const screen = picture.closest(".slt-screen"); // it stays while the picture is replaced
  screen.style.minHeight = "";
  screen.style.removeProperty("--fit");
  const share = 1 - (lesson.scrollHeight - lesson.clientHeight) / picture.clientHeight;
  if (share < 1) screen.style.setProperty("--fit", Math.max(share - 0.005, 0.6));
}

function show(index) {
  current = Math.max(0, Math.min(index, slides.length - 1));
  lesson.querySelectorAll(".on-slide").forEach((block) => block.classList.remove("on-slide"));
  slides[current]?.forEach((block) => block.classList.add("on-slide"));
  fitPicture();
  lesson.scrollTop = 0;
  const heading = slides.slice(0, current).flat().findLast((block) => block.matches("h1, h2"));
  const named = slides[current]?.[0].matches("h1, h2");
  byId("section").replaceChildren(...(heading && !named ? wordsOf(heading) : []));
  counter.textContent = `${current + 1} / ${slides.length}`;
  history.replaceState({ block: allBlocks().indexOf(slides[current]?.[0]) }, ""); // for a reload
}

function goTo(element) {
  if (!inSlides()) return element?.scrollIntoView();
  show(slides.findIndex((slide) => slide.some((block) => block.contains(element))));
}

// A slide that is too long, such as an unfolded proof, is read to its end first.
function step(direction) {
  const left = lesson.scrollHeight - lesson.clientHeight - lesson.scrollTop;
  const hidden = direction > 0 ? left : lesson.scrollTop;
  const margin = parseFloat(getComputedStyle(lesson).paddingBottom);
  if (hidden > margin) return lesson.scrollBy(0, direction * 0.8 * lesson.clientHeight);
  show(current + direction);
  // The arrow keys go straight to the figure's first slider.
  (lesson.querySelector(".on-slide .noUi-handle") ?? lesson).focus({ preventScroll: true });
}

async function setSlides(on, start) {
  if (on) await Promise.all([mathsSet, widgetsShown]); // the heights must be final
  const inView = (block) => block.getBoundingClientRect().bottom > innerHeight / 5;
  const place = start?.() ?? (inSlides() ? slides[current]?.[0] : allBlocks().find(inView));
  document.body.classList.toggle("slides", on);
  byId("slides").textContent = on ? "Page" : "Slides";
  sessionStorage.sltlibSlides = on;
  if (on) paginate();
  goTo(place);
}

const repaginate = () => inSlides() && setSlides(true);

byId("slides").onclick = () => setSlides(!inSlides());
backButton.onclick = () => step(-1);
forwardButton.onclick = () => step(1);
addEventListener("resize", repaginate);
document.fonts.addEventListener("loadingdone", repaginate);
addEventListener("hashchange", () => goTo(document.querySelector(":target")));

addEventListener(
  "keydown",
  (event) => {
    if (!inSlides() || byId("contents").open || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return setSlides(false);
    const direction = { PageUp: -1, PageDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation(); // or a focused slider would jump as well
    step(direction);
  },
  true,
);

// A caption may gain a line as a slider moves. This hears of changes in size, not of redraws.
const resized = new ResizeObserver(() => {
  if (inSlides() && lesson.scrollHeight > lesson.clientHeight) requestAnimationFrame(fitPicture);
});
lesson.querySelectorAll(".output").forEach((output) => resized.observe(output));

// A lecture stays in slides through a reload and into the next lesson.
if (sessionStorage.sltlibSlides === "true") {
  const place = history.state?.block ?? 0;
  setSlides(true, () => allBlocks()[place]);
}
