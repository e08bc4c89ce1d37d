// Finding elements and listening to them. Pages are redrawn, so every listener is on the document.

/** @type {<S extends string>(selector: S, within?: ParentNode) => ElementOf<S>} */
export const one = (selector, within = document) => within.querySelector(selector);

/** @type {<S extends string>(selector: S, within?: ParentNode) => ElementOf<S>[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {<T extends keyof DocumentEventMap, S extends string>(type: T, selector: S, handle: Handler<T, S>) => void} */
export function on(type, selector, handle) {
  // Capturing also catches the events that do not bubble.
  document.addEventListener(
    type,
    (event) => {
      const element = event.target instanceof Element && event.target.closest(selector);
      if (element) handle(/** @type {any} */ (element), event);
    },
    true,
  );
}

// Calls `handle` whenever the page has been drawn, the first time included.
export const onDrawn = (handle) => document.addEventListener("drawn", handle);

/** @type {<T extends keyof HTMLElementTagNameMap>(tag: T, properties: object) => HTMLElementTagNameMap[T]} */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Returns a form's text fields as pairs, with the button that sent it.
export function fieldsOf(form, button) {
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  return /** @type {string[][]} */ (button?.name ? [...fields, [button.name, button.value]] : fields);
}
