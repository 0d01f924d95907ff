import { RunSync } from "../../../client/albert_web/sync/run.js";

export function answer({ race, steps }) {
  let run = new RunSync(race);
  run.receive(race);
  const take = ({ act, event, reload }) => {
    if (reload) run = new RunSync(reload, JSON.parse(JSON.stringify(run.saved)));
    if (act) return run.act(...act);
    return event || reload ? run.receive(event ?? reload) : (run.disconnected() ?? {});
  };
  return steps.map((step) => {
    let update;
    try {
      update = take(step);
    } catch (error) {
      update = { reason: { code: error.code ?? error.message } };
    }
    const numbers = [update.confirmed, update.givenUp, run.pending].map((actions = []) => actions.map(({ n }) => n));
    return [update.send ?? [], ...numbers, update.reason?.code ?? null, run.game.actions, run.state, run.playing];
  });
}
