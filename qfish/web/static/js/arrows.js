// A block of buttons that is one stop for Tab, with the arrow keys to move inside it.

export function moveByArrows(block, first = block.querySelector("button")) {
  const buttons = [...block.querySelectorAll("button")];
  const makeStop = (stop) => buttons.forEach((other) => (other.tabIndex = other === stop ? 0 : -1));
  makeStop(first);
  for (const [place, current] of buttons.entries()) {
    current.addEventListener("focus", () => makeStop(current));
    current.addEventListener("keydown", (event) => {
      const top = (other) => Math.round(other.getBoundingClientRect().top);
      const width = buttons.filter((other) => top(other) === top(buttons[0])).length;
      const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
      if (!stride || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[place + stride]?.focus();
    });
  }
}
