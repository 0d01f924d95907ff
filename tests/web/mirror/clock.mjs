import { ClockSync } from "../../../client/albert_web/sync/clock.js";

export function answer(steps) {
  const clock = new ClockSync(steps[0][0], steps[0][1]);
  return steps.map(([reading, now, later]) => {
    clock.follow(reading, now);
    return [clock.stamp(later), clock.paused, clock.deadline];
  });
}
