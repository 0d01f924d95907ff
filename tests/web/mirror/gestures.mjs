import { Controls } from "../../../client/albert_web/gestures/controls.js";
import { Hand } from "../../../client/albert_web/gestures/hand.js";
import { Game } from "../../../client/albert_web/rules/game.js";

export function answer({ start, autoplay, gestures }) {
  const [game, sent] = [new Game(start), []];
  const act = (verb, moves) => {
    game.do(verb, moves);
    sent.push([verb, moves]);
  };
  const controls = new Controls(new Hand({ game: () => game, act, autoplay: () => autoplay }));
  const steps = gestures.map(([name, argument]) => {
    let used = null;
    if (name === "restart") controls.explaining(() => controls.hand.restart());
    else if (name === "rollback") game.restart();
    else used = controls[name](argument);
    const { marks, remark } = controls;
    return [used, sent.length, marks.picked, marks.targets, marks.found, marks.cursor, remark && [remark.text, remark.tone]];
  });
  return [steps, sent, game.board];
}
