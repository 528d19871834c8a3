-- Finds the newest revision of a game that has been played. Matches of revision 1 are left out, so this starts empty.
CREATE INDEX matches_of_later_revisions ON matches (game, revision) WHERE revision > 1;
