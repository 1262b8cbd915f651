// A grid drops or garbles keys that come while a cell's editor opens or closes, and can drop a cell
// that is finished just as a rerun starts. Such keys wait here, and are passed on once it is ready.
const EDITOR = ".gdg-clip-region";
const GRID = "[data-testid=stDataFrame] canvas";
const MOST_FRAMES = 45;
const MS_FOR_A_RERUN_TO_START = 350;
const waiting = [];
let isBusy = false;
let lastFinished = 0;

const focusIsIn = (selector) => document.activeElement?.closest(selector);
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

const finishesCell = (key) => focusIsIn(EDITOR) && ["Tab", "Enter", "Escape"].includes(key);
const isAtRest = () =>
  performance.now() - lastFinished > MS_FOR_A_RERUN_TO_START &&
  document.querySelector("[data-test-script-state=notRunning]");

async function until(isReady) {
  for (let frame = 0; !isReady() && frame < MOST_FRAMES; frame++) await nextFrame();
}

// What must be true after this key before the next one can go, if anything.
function aftermath(key) {
  if (focusIsIn(GRID) && (key.length === 1 || key === "Enter")) return () => focusIsIn(EDITOR);
  if (finishesCell(key)) {
    lastFinished = performance.now();
    return () => focusIsIn(GRID) && !document.querySelector(EDITOR);
  }
}

function passOn({ key, keyCode, shiftKey }) {
  if (focusIsIn(EDITOR) && key.length === 1) document.execCommand("insertText", false, key);
  else if (focusIsIn(EDITOR) && key === "Backspace") document.execCommand("delete");
  else {
    const copy = { key, keyCode, shiftKey, bubbles: true, cancelable: true };
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", copy));
  }
}

async function holdKeysUntil(isReady) {
  isBusy = true;
  for (;;) {
    if (isReady) await until(isReady);
    await nextFrame();
    const event = waiting.shift();
    if (!event) break;
    if (finishesCell(event.key)) await until(isAtRest);
    isReady = aftermath(event.key);
    passOn(event);
  }
  isBusy = false;
}

function onKey(event) {
  if (!event.isTrusted || event.isComposing || event.ctrlKey || event.metaKey) return;
  if (isBusy || (finishesCell(event.key) && !isAtRest())) {
    event.preventDefault();
    event.stopPropagation();
    waiting.push(event);
    if (!isBusy) holdKeysUntil();
  } else {
    const isReady = aftermath(event.key);
    if (isReady) holdKeysUntil(isReady);
  }
}

export default function () {
  if (!window.gamecalcTyping) addEventListener("keydown", (window.gamecalcTyping = onKey), true);
}
