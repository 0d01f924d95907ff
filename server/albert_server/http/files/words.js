// Numbers and settings, as people say them.

const KINDS = {
  quick: "quick match",
  solo: "solo",
  practice: "practice",
  daily: "daily deal",
  challenge: "challenge",
};

/** Nothing, for an ordinary race in a hosted room. */
export const kindOf = (result) => KINDS[result.kind];

export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const listed = (...parts) => parts.filter(Boolean).join(" · ");

export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const padded = (n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`}:${padded(seconds)}`;
}

export const finishTime = (ms) => `${clock(ms)}.${Math.floor(ms / 100) % 10}`;

/** A finisher's time, or how far anyone else got. */
export function outcome({ seconds, home }) {
  return seconds === null ? `${home} home` : finishTime(Math.round(seconds * 1000));
}

export function when(moment) {
  return new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function termsOf({ settings, deal_chosen }) {
  return listed(
    deal_chosen ? "chosen deal" : `${settings.difficulty} deal`,
    settings.time_limit ? `${clock(settings.time_limit * 1000)} limit` : "untimed",
    settings.rated && !deal_chosen ? "rated" : "unrated",
    settings.strict && "no undo",
  );
}
