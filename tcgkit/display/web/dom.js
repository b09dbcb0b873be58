// Making elements. Text goes in as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

/** An element such as `make("button.card.lit", {title}, "text", child)`. Children that are false are left out. */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Give an element these children. Those that it has in the right order already are left alone. */
export function fill(element, ...children) {
  const wanted = children.flat().filter((each) => each !== false && each != null && each !== "");
  const kept = new Set(wanted);
  for (const child of [...element.childNodes]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, place) => {
    const there = element.childNodes[place];
    if (!there) element.append(child);
    else if (there !== child) there.before(child);
  });
  return element;
}

export const button = (label, onclick, style = "") => make(`button.${style}`, { type: "button", onclick }, label);
