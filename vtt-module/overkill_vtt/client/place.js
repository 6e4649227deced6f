/** Puts the bridge's HTML in place without disturbing the person who is using it. */

import { rememberFocus } from "./focus.js";
import { enter, entryOf, fieldsIn, isEdited, renderedEntryOf } from "./form.js";
import { identify, KEYED } from "./identity.js";

/** @typedef {import("./form.js").Field} Field */

/** How the bridge rendered each `<details>`. When it changes its mind, that beats the user's choice. */
const renderedOpen = new WeakMap();
/** @type {WeakMap<Element, string>} */
const latestHtml = new WeakMap();
/** @type {WeakMap<Element, string>} */
const placedHtml = new WeakMap();
/** What was typed into forms that are no longer showing. @type {WeakMap<Element, Map<string, Field>>} */
const drafts = new WeakMap();

/**
 * Replaces a container's content, keeping focus, open rows, typed text and scroll. Emptying it forgets them.
 * @param {HTMLElement} container
 * @param {string} html
 * @param {(container: HTMLElement) => void} [prepare] Adjusts the new content before it gets the focus.
 */
export async function place(container, html, prepare) {
  latestHtml.set(container, html);
  // A button that is replaced between press and release gets no click.
  while (container.matches(":active")) await new Promise(requestAnimationFrame);
  // Placing the same again would only close an open list, or drop the selection.
  if (latestHtml.get(container) !== html || placedHtml.get(container) === html) return;
  placedHtml.set(container, html);
  const restore = remember(container);
  container.innerHTML = html;
  prepare?.(container);
  restore(container);
  if (!html) drafts.delete(container);
}

/**
 * For a host that replaces the HTML itself: call this on the old element, and its result on the new one.
 * Focus and scroll come back only if the new one is in the document by then.
 * @param {HTMLElement} old
 * @returns {(fresh: HTMLElement) => void}
 */
export function remember(old) {
  const parts = [rememberRows, rememberTyping, rememberChoosers, rememberScroll, rememberFocus];
  const keepers = parts.map((part) => part(old));
  return (fresh) => keepers.forEach((restore) => restore(fresh));
}

/**
 * Notes what a form holds as it is sent. Once the bridge has taken it, the result clears those entries from
 * whichever render of the form is showing, and leaves what has been typed since.
 * @param {HTMLElement} root
 * @param {HTMLFormElement} form
 */
export function rememberSent(root, form) {
  const sent = new Map(
    [...identify(root, fieldsIn(root))]
      .filter(([, field]) => field.form === form && !field.closest("[data-overkill-keep]"))
      .map(([identity, field]) => [identity, entryOf(field)]),
  );
  return () => {
    for (const [identity, field] of identify(root, fieldsIn(root))) {
      if (sent.get(identity) === entryOf(field)) enter(field, renderedEntryOf(field));
    }
  };
}

/** @param {HTMLElement} old */
function rememberRows(old) {
  const rows = identify(old, old.querySelectorAll("details"));
  return (/** @type {HTMLElement} */ fresh) => {
    for (const [identity, row] of identify(fresh, fresh.querySelectorAll("details"))) {
      const before = rows.get(identity);
      renderedOpen.set(row, row.open);
      if (before && (renderedOpen.get(before) ?? row.open) === row.open) row.open = before.open;
    }
  };
}

/** @param {HTMLElement} old */
function rememberTyping(old) {
  const edited = [...identify(old, fieldsIn(old))].filter(([, field]) => isEdited(field));
  const typed = new Map([...(drafts.get(old) ?? []), ...edited]);
  return (/** @type {HTMLElement} */ fresh) => {
    if (!typed.size) return;
    for (const [identity, field] of identify(fresh, fieldsIn(fresh))) {
      const before = typed.get(identity);
      if (!before) continue;
      typed.delete(identity);
      if ("files" in before && "files" in field && before.files) field.files = before.files;
      else enter(field, entryOf(before));
    }
    drafts.set(fresh, new Map([...typed].filter(([, field]) => field.closest("[data-overkill-draft]"))));
  };
}

/**
 * A file dialog that is open answers to the input that opened it, which must pass the files on.
 * @param {HTMLElement} old
 */
function rememberChoosers(old) {
  /** @param {HTMLElement} root */
  const choosersIn = (root) =>
    identify(root, /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input[type=file]")));
  const choosers = choosersIn(old);
  return (/** @type {HTMLElement} */ fresh) => {
    for (const [identity, before] of choosers) {
      before.addEventListener("change", () => {
        const showing = choosersIn(fresh).get(identity);
        if (showing) showing.files = before.files;
      });
    }
  };
}

/** @param {HTMLElement} old */
function rememberScroll(old) {
  /** @param {HTMLElement} root */
  const scrollersIn = (root) => identify(root, [root, ...root.querySelectorAll(`${KEYED}:not(button)`)]);
  const scrolled = [...scrollersIn(old)]
    .map(([identity, { scrollTop: top, scrollLeft: left }]) => ({ identity, top, left }))
    .filter(({ top, left }) => top || left);
  return (/** @type {HTMLElement} */ fresh) => {
    if (!scrolled.length) return;
    const scrollers = scrollersIn(fresh);
    for (const { identity, top, left } of scrolled) scrollers.get(identity)?.scrollTo({ top, left });
  };
}
