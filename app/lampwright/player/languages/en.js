// English. core/words.js says what a message may be.

export default {
  locale: "en-GB",
  between_sentences: " ",

  // Around every page.
  "site.language": "Language",
  "site.theme": "Switch between the light and dark themes",
  "site.games": "Games",
  "site.more": "More",
  "site.free": "Free, with no sign-up.",
  "site.keeping": "Your progress stays in this browser.",
  "site.not_keeping": "This browser is not keeping your progress.",
  "site.sent": "The server gets an anonymous time for each solve.",
  "site.offline": "Today’s puzzles and a few more are ready to play offline.",
  "site.lessons": "Lessons",
  "site.create": "Make a puzzle",
  "akari.title": "Akari",
  "lightsout.title": "Lights Out",
  "level.easy": "Easy",
  "level.medium": "Medium",
  "level.hard": "Hard",

  // Playing with friends.
};
