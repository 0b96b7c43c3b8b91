const WITHIN_MS = 400;
const WITHIN_PX = 24;

/** The second tap of a pair would act again, or land on whatever the first one uncovered. So would a key that is held. */
export function ignoreDoubleTaps() {
  addEventListener("click", secondTaps(), true);
  addEventListener("keydown", secondPresses(), true);
}

function secondPresses() {
  /** @type {{button: Element, at: number} | undefined} */
  let first;
  return (/** @type {KeyboardEvent} */ press) => {
    const target = /** @type {Element} */ (press.target);
    const button = target.closest("button");
    const acts = press.key === "Enter" ? !target.closest("textarea") : press.key === " " && button;
    if (!acts) first = undefined;
    if (!acts || target.closest("[data-repeats]")) return;
    const isSecond = button === first?.button && press.timeStamp - first.at < WITHIN_MS;
    if (press.repeat || isSecond) {
      press.preventDefault();
      // Space presses a button when it is let go.
      if (isSecond && !press.repeat)
        target.addEventListener("keyup", (release) => release.preventDefault(), { once: true });
    } else if (button) {
      first = { button, at: press.timeStamp };
    }
  };
}

function secondTaps() {
  /** @type {MouseEvent | undefined} */
  let first;
  return (/** @type {MouseEvent} */ tap) => {
    const target = /** @type {Element} */ (tap.target);
    const byKeyboard = tap.detail === 0;
    if (byKeyboard || target.closest("[data-repeats]")) return;
    const isSecond =
      first &&
      tap.timeStamp - first.timeStamp < WITHIN_MS &&
      Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < WITHIN_PX;
    // A label passes its one tap on to its control, at the same instant.
    if (isSecond && tap.timeStamp !== first?.timeStamp) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (target.closest("button, a")) {
      first = tap;
    }
  };
}
