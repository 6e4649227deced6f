/** @import { Body, Panel } from "../client/protocol.js" */
/** @import { Table } from "./tables.js" */

import { bindControls } from "../client/controls.js";
import { encodeFiles } from "../client/files.js";
import { bookmark, moveBookmark } from "./bookmark.js";
import { Cards } from "./cards.js";
import { byId } from "./dom.js";
import { acceptDrops } from "./drop.js";
import { setUpFrame, showAdding, showLink, showPanel, showParty, showTables, showTour, startTour } from "./frame.js";
import { speak, words } from "./language.js";
import { clearErrors, complain, confirm, retract, tell } from "./messages.js";
import { checkOtherTables, chooseTable, linkTo, pair, rename } from "./tables.js";

const query = new URLSearchParams(location.search);
const forPlayers = query.get("view") === "players";
const cards = new Cards(byId("cards"), { forPlayers });
const actingFor = byId("acting", HTMLSelectElement);
const tableChoice = byId("table", HTMLSelectElement);

/** @type {Table | undefined} */
let table;
let link = linkTo();

/** @param {string | null} [key] */
function openTable(key) {
  link.stop();
  cards.clear();
  showPanel("");
  showParty([]);
  table = chooseTable(key);
  showTables(table);
  showAdding(!table);
  if (table) query.set("table", table.table);
  else query.delete("table");
  history.replaceState(null, "", location.pathname + (query.size ? `?${query}` : ""));

  link = linkTo(table, table && bookmark(table.table).show)
    .on("state", stateChanged)
    .on("card", (card) => cards.show(card))
    .on("panel", panelChanged)
    .on("notice", ({ text }) => forPlayers || tell(text, "info"))
    .on("problem", complain);
  link.start();
}

/** @param {import("../client/link.js").LinkState} state */
function stateChanged(state) {
  showLink(state);
  if (state.status === "connected") retract(words("overkill.error.no_link"));
  if (state.code !== "bad_token" || !table) return;
  tell(words("page.forgotten", { table: table.name, reason: state.message }), "error");
  openTable(table.table);
}

/** @param {Panel} panel */
function panelChanged({ html, name, party, language, rules, show }) {
  if (!table) return;
  rename(table.table, name);
  moveBookmark(table.table, { show });
  showTables(table);
  speak(language).catch(complain);
  showParty(party, bookmark(table.table).acting);
  if (forPlayers) return;
  showTour(rules);
  showPanel(html, show);
}

/** @param {Body} body */
async function send(body) {
  clearErrors();
  const result = await link.send(body);
  if (body.type === "new_table") openTable(await pair(result.code));
  return result;
}

/** @param {File[]} files */
async function addFoes(files) {
  const show = table && bookmark(table.table).show;
  // After “Add a foe…”, the Fight tab adds to a haul that is already dealt.
  const haul = show?.tab === "fight" ? show.haul : undefined;
  await send({ type: "upload", purpose: "foes", haul, files: await encodeFiles(files, words) });
  await send({ type: "show", tab: "fight", haul });
}

/** `serve` and `demo` open the page with a code for each table. A fragment is never sent to a server. */
async function start() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  clearErrors();
  if (fragment.has("tour")) startTour();
  const keys = [];
  for (const code of fragment.get("code")?.split(",") ?? []) {
    const key = await pair(code).catch(complain);
    if (key) keys.push(key);
  }
  if (keys.length) await checkOtherTables(keys);
  openTable(keys[0] ?? query.get("table"));
  document.body.hidden = false;
}

setUpFrame({ forPlayers });
bindControls(document.body, { send, words, tell, confirm, acting: () => actingFor.value });
if (!forPlayers) acceptDrops((files) => addFoes(files).catch(complain));
tableChoice.onchange = () => openTable(tableChoice.value);
actingFor.onchange = () => table && moveBookmark(table.table, { acting: actingFor.value });
byId("pair").onsubmit = (event) => {
  event.preventDefault();
  const code = byId("code", HTMLInputElement);
  pair(code.value).then((key) => {
    code.value = "";
    clearErrors();
    openTable(key);
  }, complain);
};
addEventListener("storage", () => showTables(table));
addEventListener("hashchange", start);
await start();
