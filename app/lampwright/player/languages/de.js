// German, translated by a model.

export default {
  locale: "de",
  between_sentences: " ",

  // Around every page.
  "site.language": "Sprache",
  "site.theme": "Zwischen hellem und dunklem Design wechseln",
  "site.games": "Spiele",
  "site.more": "Mehr",
  "site.free": "Kostenlos und ohne Anmeldung.",
  "site.keeping": "Ihr Fortschritt bleibt in diesem Browser.",
  "site.not_keeping": "Dieser Browser speichert Ihren Fortschritt nicht.",
  "site.sent": "Der Server erhält zu jeder Lösung anonym Ihre Zeit.",
  "site.offline": "Die heutigen Rätsel und einige weitere sind auch offline spielbar.",
  "site.lessons": "Lektionen",
  "site.create": "Rätsel bauen (englisch)",
  "akari.title": "Akari",
  "lightsout.title": "Lights Out",
  "level.easy": "Leicht",
  "level.medium": "Mittel",
  "level.hard": "Schwer",

  // Playing with friends.
};
