// The buttons that take a view out of the page: as a file, or as a link.

// `frame()` is the one on the screen, and `tell()` brings the source up to the `setting()`.
function sharingButtons(spec, source, { setting, frame, say, tell }) {
  async function save(format) {
    tell();
    const name = [spec.name, ...wordsOf(spec, setting()).map((pair) => pair.join("="))].join(" ");
    const href = URL.createObjectURL(await source.save(format, frame()));
    const download = `${name.replace(/[^\p{L}\p{N}=.,-]+/gu, "_").slice(0, 120)}.${format}`;
    element("a", "", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function offerFiles() {
    if (!frame()?.pieces.length) return say("There is no picture to save.");
    if (source.formats.length === 1) return save(source.formats[0]);
    say(
      "Save as",
      ...source.formats.map((format) => button(format.toUpperCase(), () => save(format))),
    );
  }

  async function copyLink() {
    const value = linkTo(spec, setting());
    const field = element("input", "slt-link", { value, readonly: "", "aria-label": "Link" });
    // Only a secure page has the clipboard, and a room's server is not one.
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    say(isCopied ? "Copied:" : "Copy this:", field);
    field.select();
  }

  return [button("Save", offerFiles), source.hasLinks && button("Copy link", copyLink)];
}
