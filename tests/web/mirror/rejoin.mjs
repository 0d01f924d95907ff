import { RequestSync } from "../../../client/albert_web/sync/requests.js";

export function answer(steps) {
  const sync = new RequestSync();
  const brief = ({ type, ref, code, watch, seat }) => [type, ref, code, watch, seat];
  return steps.map(([name, given]) => {
    const result = sync[name](...given);
    return ["asked", "reconnected", "rejoin"].includes(name) ? [result].flat().map(brief) : result;
  });
}
