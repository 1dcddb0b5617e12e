// The server sets the formulas. Voila loads MathJax anyway, but it gets only the text that needs it.
"use strict";

const mathsSet = voila.then(async (app) => {
  const typesetter = app.widgetManager?.rendermime.latexTypesetter;
  if (!typesetter) return;
  const typeset = typesetter.typeset.bind(typesetter);
  // Every widget hands over its label, whatever that says.
  typesetter.typeset = (node) => /\$|\\[([b]/.test(node.textContent) && typeset(node);
  for (const cell of document.querySelectorAll(".text")) await typesetter.typeset(cell);
});

// Notes a displayed formula's width when it first shows. book.css shrinks it to fit with that.
const gauge = new ResizeObserver((entries) => {
  for (const { target: math, contentRect } of entries.filter((entry) => entry.contentRect.width)) {
    gauge.unobserve(math);
    const box = math.parentElement;
    math.style.setProperty("--ems", contentRect.width / parseFloat(getComputedStyle(math).fontSize));
    if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0; // so that keys can scroll it
  }
});

document.fonts.load('1em "Course Math"').then(() => {
  document.querySelectorAll(".formula > math").forEach((math) => gauge.observe(math));
});
