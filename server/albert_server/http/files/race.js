// An ended race: its standings, its chart and its replay.

import { Chart } from "./chart.js";
import { byId, notify, show, showCommand } from "./dom.js";
import { Replay } from "./replay.js";
import { read } from "./server.js";
import { standings } from "./standings.js";
import { kindOf, listed, when } from "./words.js";

const RETRY_MS = 3000;
const SECRET = "This is today’s daily deal. Its cards and replays stay secret here until midnight UTC.";

const id = Number(location.pathname.split("/")[2]);

function present(record) {
  const { result } = record;
  const { deal, difficulty, rated, strict } = result;
  const terms = listed(kindOf(result), difficulty, rated ? "rated" : "unrated", strict && "no undo");
  show("terms", listed(`Deal ${deal}`, terms, when(result.ended_at)));
  notify(result.void ? "The operator has voided this race: it counts for no rating and no board." : null);
  showCommand(`challenge ${id} --server ${location.origin}`);
  document.querySelector(".invitation").hidden = !result.players[0].finished;
  for (const stack of document.querySelectorAll(".stack")) stack.hidden = false;
  show("standings", standings(result));
  const chart = new Chart(byId("chart"), record);
  new Replay(record, (seat, ms) => chart.mark(seat, ms));
}

function load() {
  read(`races/${id}`).then(present, (error) => {
    notify(error.code === "daily_secret" ? SECRET : error.message);
    if (error.passing) setTimeout(load, RETRY_MS);
  });
}

document.title = `Race #${id} · King Albert Race`;
show("title", `Race #${id}`);
load();
