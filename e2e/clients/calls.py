"""Calls every operation through a generated client, and checks the answers.

e2e/clients.test.js generates the package `seedcade`, and prepares the server.
Usage: python calls.py ORIGIN ADMIN_TOKEN
"""

import csv
import datetime
import sys
import urllib.request

from seedcade import AuthenticatedClient, Client, models
from seedcade.api.account import (
    create_player,
    create_recovery_code,
    delete_me,
    download_my_data,
    get_me,
    get_page_key,
    recover_player,
    rename_me,
)
from seedcade.api.admin import (
    ban_player,
    close_room,
    create_invite,
    create_key,
    create_season,
    delete_player,
    delete_season,
    get_account,
    get_health,
    get_webhook,
    issue_recovery_code,
    list_accounts,
    list_actions,
    list_all_rooms,
    list_bans,
    list_invites,
    list_keys,
    rename_player,
    revoke_invite,
    revoke_key,
    test_webhook,
    unban_player,
    unlock_name,
    void_match,
    void_player,
)
from seedcade.api.events import list_events
from seedcade.api.leaderboards import (
    get_leaderboard,
    get_leaderboard_csv,
    get_overall_leaderboard,
    get_overall_leaderboard_csv,
    get_rank,
)
from seedcade.api.matches import get_match, get_replay, list_matches, list_matches_csv
from seedcade.api.players import (
    find_players,
    get_player,
    get_versus,
    list_ratings,
    list_rivals,
)
from seedcade.api.rooms import create_room, get_room, list_games, list_rooms
from seedcade.api.seasons import get_season, list_seasons

ORIGIN, ADMIN_TOKEN = sys.argv[1:]
GAME = "five-point-five"
RATING = models.GetLeaderboardBoard.RATING


def log(answer):
    print(answer.request.method, answer.url, answer.status_code)


def connect(token=None):
    options = {
        "raise_on_unexpected_status": True,
        "httpx_args": {"event_hooks": {"response": [log]}, "trust_env": False},
    }
    if token:
        return AuthenticatedClient(ORIGIN, token=token, **options)
    return Client(ORIGIN, **options)


visitor, admin = connect(), connect(ADMIN_TOKEN)


def call(operation, *path, client=visitor, **parameters):
    answer = operation.sync_detailed(*path, client=client, **parameters)
    assert answer.status_code < 300, answer.content
    return answer.parsed


def refusal(operation, *path, client=visitor, **parameters):
    problem = operation.sync_detailed(*path, client=client, **parameters).parsed
    return problem.status, problem.code, problem.reason or None


def csv_rows(operation, *path, **parameters):
    return list(csv.DictReader(call(operation, *path, **parameters).splitlines()))


def names(rows):
    return [row.player.name for row in rows]


def check_boards(ada, ben):
    board = call(get_leaderboard, GAME, board=RATING)
    assert names(board.entries) == ["Ada", "Ben"]
    best = board.entries[0]
    assert (best.place, best.provisional, best.opponents) == (1, True, 1)
    first = call(get_leaderboard, GAME, board=RATING, limit=1)
    second = call(get_leaderboard, GAME, board=RATING, limit=1, cursor=first.next_)
    assert names(second.entries) == ["Ben"]
    assert call(get_leaderboard, GAME, board=RATING, provisional=False).total == 0
    assert names(call(get_leaderboard, GAME, players=ben).entries) == ["Ben"]
    assert call(get_rank, GAME, ben, board=models.GetRankBoard.RATING).rank == 2

    overall = get_overall_leaderboard.sync_detailed(client=visitor)
    assert overall.parsed.entries[0].games.to_dict() == {GAME: 2}
    etag = overall.headers["ETag"]
    again = get_overall_leaderboard.sync_detailed(client=visitor, if_none_match=etag)
    assert again.status_code == 304

    rows = csv_rows(
        get_leaderboard_csv, GAME, board=models.GetLeaderboardCsvBoard.RATING
    )
    assert [(row["player"], row["place"]) for row in rows] == [(ada, "1"), (ben, "2")]
    assert [row["value"] for row in csv_rows(get_overall_leaderboard_csv)] == ["2", "1"]

    assert refusal(get_rank, "acorn", ada) == (404, "not_found", "not_on_board")
    assert refusal(get_rank, GAME, "p_" + "0" * 16) == (404, "not_found", "no_player")
    assert refusal(get_leaderboard, "a-later-game") == (404, "not_found", None)


def check_matches(match):
    assert call(get_match, match.id) == match
    assert [standing.place for standing in match.standings] == [1, 2]
    assert call(list_matches, since=match.at).matches == [match]
    assert call(list_matches, until=match.at).matches == []
    rows = csv_rows(list_matches_csv)
    assert [row["name"] for row in rows] == ["Ada", "Ben"]

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(match.replay) as file:
        assert call(get_replay, match.id).payload.read() == file.read()
    later = models.Match.from_dict({**match.to_dict(), "game": "a-later-game"})
    assert later.game == "a-later-game"


def check_players(ada, ben, match):
    assert call(get_player, ada).games[0].boards["rating"].rank == 1
    [rating] = call(list_ratings, ada).ratings
    assert (rating.match, rating.rating) == (match.id, 1000 + rating.change)
    versus = call(get_versus, ben, ada)
    assert (versus.wins, versus.losses, versus.games[0].game) == (0, 1, GAME)
    assert names(call(list_rivals, ada).rivals) == ["Ben"]


def check_seasons():
    yesterday = call(get_overall_leaderboard).today - datetime.timedelta(days=1)
    new = models.NewSeason("Winter", datetime.date(2020, 1, 1), yesterday)
    season = call(create_season, client=admin, body=new).id
    while call(get_overall_leaderboard).updating:
        pass
    details = call(get_season, season)
    assert details.status == models.SeasonStatus.ENDED
    champions = [(one.game, one.player.name) for one in details.champions]
    assert champions == [(None, "Ada"), (GAME, "Ada")]
    assert call(list_seasons).seasons == [details]
    assert call(get_leaderboard, GAME, season=season).season.until == yesterday
    call(delete_season, season, client=admin)
    assert refusal(get_season, season) == (404, "not_found", "no_season")


def check_account():
    # The generator cannot leave out a body that may also be null.
    guest = call(create_player, body=models.NewPlayer())
    own = connect(guest.token)
    assert call(get_me, client=own).id == guest.id
    assert call(rename_me, client=own, body=models.NewName("Zoë")).name == "Zoë"
    recovered = call(recover_player, body=call(create_recovery_code, client=own))
    assert (recovered.id, recovered.name) == (guest.id, "Zoë")
    assert call(get_page_key, client=own).key is None
    assert call(download_my_data, client=own)["account"][0]["name"] == "Zoë"
    call(delete_me, client=connect(recovered.token))
    assert refusal(get_me, client=own) == (401, "bad_token", None)


def check_rooms():
    assert GAME in [game.id for game in call(list_games).games]
    own = connect(call(create_player, body=models.NewPlayer(program=True)).token)
    closed = call(create_room, client=own, body=models.NewRoom("acorn")).code
    assert call(get_room, closed).game == "acorn"
    assert closed in [room.code for room in call(list_all_rooms, client=admin).rooms]
    call(close_room, closed, client=admin)

    # The test enters this room, and looks at its bots.
    new = models.NewRoom(GAME, bots=2, bot_level=models.BotLevel.HARD, public=True)
    code = call(create_room, client=own, body=new).code
    assert [(room.code, room.bots) for room in call(list_rooms).rooms] == [(code, 2)]


def check_moderation(ben, match):
    start = call(list_events, after="now").next_
    new = models.NewName("Benji")
    assert call(rename_player, ben, client=admin, body=new).name == "Benji"
    code = call(issue_recovery_code, ben, client=admin)
    assert call(recover_player, body=code).id == ben
    call(ban_player, ben, client=admin)
    assert names(call(get_leaderboard, GAME).entries) == ["Ada"]
    assert [one.id for one in call(list_bans, client=admin).players] == [ben]
    call(unban_player, ben, client=admin)
    assert call(get_leaderboard, GAME).total == 2
    call(void_match, match.id, client=admin)
    assert call(get_match, match.id).unranked_code == "voided"

    events = call(list_events, after=start).events
    assert (events[0].type_, events[0].name) == ("player.renamed", "Benji")
    assert ("match.voided", match.id) in [(one.type_, one.match) for one in events]
    leaders = [one for one in call(list_events).events if one.type_ == "board.leader"]
    assert (models.BoardKind.WINS, "Ada") in [(one.board, one.name) for one in leaders]


def check_accounts(ben):
    [found] = call(list_accounts, client=admin, name="benj").players
    assert (found.id, found.name_locked, found.played) == (ben, True, 1)
    call(unlock_name, ben, client=admin)
    assert not call(get_account, ben, client=admin).name_locked
    call(void_player, ben, client=admin)
    call(delete_player, ben, client=admin)
    assert call(list_actions, client=admin).actions[0].action == "delete_player"


def check_club():
    invite = call(create_invite, client=admin, body=models.NewClubInvite(uses=2))
    call(revoke_invite, invite.id, client=admin)
    [listed] = call(list_invites, client=admin).invites
    assert (listed.uses, listed.status) == (2, "revoked")
    key = call(create_key, client=admin, body=models.NewReadKey("Hall"))
    assert call(list_keys, client=admin).keys[0].name == "Hall"
    call(revoke_key, key.id, client=admin)
    assert call(get_health, client=admin).database.kind == "sqlite"
    assert call(get_webhook, client=admin).format_ == "json"
    assert call(test_webhook, client=admin).failure is None


def main():
    ada, ben = (call(find_players, name=name).players[0].id for name in ("ada", "ben"))
    [match] = call(list_matches).matches
    check_boards(ada, ben)
    check_matches(match)
    check_players(ada, ben, match)
    check_seasons()
    check_account()
    check_rooms()
    check_moderation(ben, match)
    check_accounts(ben)
    check_club()


main()
