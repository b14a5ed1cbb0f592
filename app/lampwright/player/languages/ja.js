// Japanese, translated by a model.

export default {
  locale: "ja",
  between_sentences: "",

  // Around every page.
  "site.language": "言語",
  "site.theme": "ライトテーマとダークテーマを切り替える",
  "site.games": "ゲーム",
  "site.more": "その他",
  "site.free": "無料・登録不要。",
  "site.keeping": "進行状況はこのブラウザーに保存されます。",
  "site.not_keeping": "このブラウザーでは進行状況が保存されません。",
  "site.sent": "クリアタイムは匿名でサーバーに送られます。",
  "site.offline": "今日のパズルとほかの数問は、オフラインでも遊べます。",
  "site.lessons": "レッスン",
  "site.create": "パズルを作る（英語）",
  "akari.title": "美術館",
  "lightsout.title": "ライツアウト",
  "level.easy": "初級",
  "level.medium": "中級",
  "level.hard": "上級",

  // Playing with friends.
};
