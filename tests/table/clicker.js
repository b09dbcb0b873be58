// Plays on a page as a hasty person would: it clicks whatever is lit, as long as a click could reach it.
async ({ seed, most }) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pick = (things) => things[(seed = (seed * 48271) % 2147483647) % things.length];
  const isInReach = (element) => {
    element.scrollIntoView({ block: "center" });
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.left + box.width / 5, box.top + box.height / 2));
  };
  const click = (element) => {
    if (!isInReach(element)) throw new Error(`out of reach: ${element.ariaLabel ?? element.textContent}`);
    element.click();
  };
  const prompt = document.getElementById("prompt");
  const change = () => new Promise((resolve) => {
    const observer = new MutationObserver(() => (observer.disconnect(), resolve()));
    observer.observe(prompt, { childList: true });
  });
  let clicks = 0;
  let answered = null;
  while (!prompt.querySelector("a[href$=replay]")) {
    if (!prompt.dataset.question || prompt.dataset.question === answered) {
      await change();
      continue;
    }
    if (clicks === most) break;
    answered = prompt.dataset.question;
    click(pick(all(".lit, .option")));
    for (let sheet; (sheet = all("dialog[open]").at(-1)); ) click(pick(sheet.querySelectorAll(".lit, .choices button")));
    clicks++;
  }
  return clicks;
}
