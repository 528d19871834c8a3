// The notes of a device on which every game has been played, so that no rules open by themselves.

export const GAME_IDS = ["five-point-five", "acorn", "stance", "whirligig", "sector-7g", "hoshi", "squid-run", "flappy-duck", "dungeon"];
export const SEASONED_NOTES = JSON.stringify({ explained: GAME_IDS });
