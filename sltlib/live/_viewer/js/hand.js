// What the reader's hand is doing. That says what to draw next, and when to ask for it.
//
// It `does` "steps" or "drags" on this figure, is "elsewhere" on another, or does "" on any.

// In milliseconds:
const DRAG = 70; // between moves, within which they are not separate steps
const LET_GO = 500; // without a move, after which another control may be next
const PAINT = 40; // in which a move's picture is painted, and drawing ahead can wait
const LEAD = 180; // before a frame that we ask of a far kernel can be here
const HORIZON = 700; // for which we trust a drag to keep its speed
const REPLAN = 200; // between requests in a drag, which cost the page time of its own

function watchHand(root, onNews, life) {
  let [does, stride, pace, movedAt, toldAt, letGo] = ["", 0, 0, 0, 0, 0];
  let [low, high] = [-Infinity, Infinity]; // where a drag last turned, until it goes beyond
  const isMoving = () => performance.now() - movedAt < DRAG;

  function tell(news) {
    [does, toldAt] = [news, performance.now()];
    const event = new CustomEvent("slt-hand", { detail: { root, does } });
    setTimeout(() => document.dispatchEvent(event), PAINT);
  }

  // From one place among a control's stops to another.
  function move(from, to) {
    const news = isMoving() || does === "drags" ? "drags" : "steps";
    const now = performance.now();
    if (news === "steps" || to < low) low = -Infinity;
    if (news === "steps" || to > high) high = Infinity;
    if (news === "drags" && stride < 0 && to > from) low = from;
    if (news === "drags" && stride > 0 && to < from) high = from;
    [stride, pace, movedAt] = [to - from, Math.max(now - movedAt, 1000 / 60), now];
    clearTimeout(letGo);
    letGo = setTimeout(tell, LET_GO, "");
    if (news === "steps" || news !== does || now - toldAt > REPLAN) tell(news);
  }

  // A drag under way has a stride, and these moves are the ones that we can still draw for.
  function course() {
    if (does !== "drags" || !isMoving()) return { does, stride: 0 };
    return { does, stride, low, high, soonest: Math.ceil(LEAD / pace), latest: HORIZON / pace };
  }

  function hear({ detail }) {
    if (detail.root !== root) does = detail.does && "elsewhere";
    onNews();
  }

  document.addEventListener("slt-hand", hear, life);
  return { move, isMoving, course, letGo: () => does && tell("") };
}
