// Days are "YYYY-MM-DD" in the player's own time zone; durations are milliseconds.

import { say } from "./words.js";

const DAY_MS = 86_400_000;
const pad = (number) => String(number).padStart(2, "0");

export const dayOf = (date) =>
  `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;

export const today = () => dayOf(new Date());

/** The latest day that has begun in a zone, by default the zone where each day begins first. */
export const latestDay = (timeZone = "Pacific/Kiritimati") =>
  // Swedish dates are written as ISO's are.
  new Date().toLocaleDateString("sv", { timeZone });

/**
 * The device's day and hour, and its zone's offset in minutes east of Greenwich. For a series
 * whose days open in another zone, a day does not end before it has ended there.
 */
export function moment(opensIn) {
  const now = new Date();
  const own = { day: today(), hour: now.getHours(), offset: -now.getTimezoneOffset() };
  const there = opensIn ? latestDay(opensIn) : own.day;
  return there < own.day ? { ...own, day: there, hour: 23 } : own;
}

/** Calls back when the device's date changes: at midnight, on waking, or in a new zone. */
export function onNewDay(callback) {
  let day = today();
  function check() {
    if (document.hidden || day === today()) return;
    day = today();
    callback();
  }
  setInterval(check, 1000);
  document.addEventListener("visibilitychange", check);
}

export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

export const addDays = (day, count) =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

export const earliest = (...days) => days.sort()[0];

export const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");

/** 0 for a Monday. */
export const weekdayOf = (day) => (new Date(day).getUTCDay() + 6) % 7;

export const mondayOf = (day) => addDays(day, -weekdayOf(day));

/** The seven days from the Monday of a day's week. */
export const weekOf = (day) => WEEKDAYS.map((_, index) => addDays(mondayOf(day), index));

export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY_MS;

export function dayText(day, parts = { weekday: "long", day: "numeric", month: "long" }) {
  return new Date(day).toLocaleDateString(say("locale"), { ...parts, timeZone: "UTC" });
}

export const shortDayText = (day, year) => dayText(day, { day: "numeric", month: "short", year });

export function median(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
