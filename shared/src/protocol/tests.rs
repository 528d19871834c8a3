//! The bytes and JSON here are released. A test may be added, and none may change.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{
    ErrorCode, MatchId, PlayerId, Refusal, Seat, Seed, Tick,
    game::{BotLevel, Controls, Settings, Setup, Standing},
};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn settings() -> Settings {
    [("w".into(), 2)].into()
}

#[test]
fn client_messages_keep_their_bytes() {
    use ClientMessage::*;
    for (message, bytes) in [
        (Hello { protocol: 1, token: "t".into() }, "00010174"),
        (Join { room: "r".into() }, "010172"),
        (Watch { room: "r".into() }, "020172"),
        (Quick { game: "g".into() }, "030167"),
        (Leave, "04"),
        (Ready, "05"),
        (Unready, "06"),
        (AddBot { level: BotLevel::Hard }, "0702"),
        (SetBot { seat: Seat(3), level: BotLevel::Easy }, "080300"),
        (RemoveBot { seat: Seat(3) }, "0903"),
        (
            Configure { settings: settings(), seed: Some(Seed::Open(9)), public: true, daily: false },
            "0a010177040100090100",
        ),
        (Ping, "0b"),
        (Hold { after: 10, controls: Controls(9) }, "0c1409"),
        (Probe { after: -1 }, "0d01"),
        (Resync, "0e"),
        (Input(Payload::of(&[("f", true)].as_slice(), Format::Bincode)), "0f0401016601"),
        (Move { turn: 4, play: Payload::of(&7_u8, Format::Bincode) }, "10040107"),
        (Remove { player: PlayerId::from_bits(6) }, "1106"),
        (Emote(super::Emote::OneMore), "1205"),
        (Pause, "13"),
        (Resume, "14"),
        (Couch { seats: 2 }, "1502"),
        (CouchHold { nth: 1, after: 10, controls: Controls(9) }, "16011409"),
        (CouchMove { nth: 1, turn: 4, play: Payload::of(&7_u8, Format::Bincode) }, "1701040107"),
    ] {
        let frame = message.encode(Format::Bincode);
        assert_eq!(hex(&frame), bytes, "{message:?}");
        assert_eq!(ClientMessage::decode(&frame, Format::Bincode), Ok(message));
    }
}

#[test]
fn server_messages_keep_their_bytes() {
    let (id, player, room) =
        (MatchId::from_bits(5), Player::new(PlayerId::from_bits(6), "n"), "CCCCC".parse().unwrap());
    let occupant =
        Occupant { seat: Seat(0), player: Some(player.clone()), bot: None, ready: true, away: false };
    let lobby = Lobby {
        room,
        game: "g".into(),
        revision: 1,
        settings: settings(),
        seed: None,
        public: true,
        flexible: false,
        seat: Some(Seat(0)),
        host: Some(Seat(1)),
        seats: vec![occupant],
        spectators: 3,
        queued: false,
        starts_in_ms: Some(4),
        playing: Some(id),
        paused: false,
        pauses: 2,
        may_pause: true,
        couch: vec![Seat(0)],
        seed_hash: None,
        daily: true,
    };
    let setup = Setup {
        game: "g".into(),
        revision: 1,
        settings: settings(),
        seed: Seed::Open(9),
        seats: 2,
        daily: None,
    };
    let stats = [("k".into(), 1)].into();
    let standing =
        Standing { seat: Seat(1), player: None, bot: Some(BotLevel::Hard), place: 1, score: 4, stats };
    let result = MatchResult {
        id,
        standings: vec![standing],
        players: vec![player.clone()],
        unranked: None,
        seed: Seed::Open(9),
    };
    let batch = Batch { ticks: 3, log: vec![0x2c, 9] };
    let item = Payload::of(&7_u8, Format::Bincode);
    let view = ViewUpdate {
        tick: Tick(1),
        state: item.clone(),
        turn: Some(2),
        legal: Some(vec![item]),
        first_event: 3,
        events: vec![],
        seat: Some(Seat(1)),
        ms_left: Some(4),
    };
    for (message, bytes) in [
        (ServerMessage::Error(Refusal::new(ErrorCode::Unavailable, "m")), "0010016d"),
        (ServerMessage::Welcome { player, address: "a".into() }, "0106016e000161"),
        (
            ServerMessage::Lobby(lobby.into()),
            "02054343434343016701010177040001000100010101000106016e0000010003000104010500020101000001",
        ),
        (ServerMessage::Left { room }, "03054343434343"),
        (ServerMessage::Pong {}, "04"),
        (
            ServerMessage::Snapshot(Snapshot { id, setup, tick: Tick(8), state: vec![7] }.into()),
            "05050167010101770400090200080107",
        ),
        (ServerMessage::Batch(batch.clone()), "0603022c09"),
        (ServerMessage::CheckedBatch(batch, [1, 2, 3, 4]), "0703022c0901020304"),
        (ServerMessage::Report { stamp: Tick(300), early_ms: -2 }, "08fb2c0103"),
        (ServerMessage::View(view.into()), "09010107010201010107030001010104"),
        (ServerMessage::Result(result.into()), "0a050101000102010801016b020106016e00000009"),
        (ServerMessage::Saved { id }, "0b05"),
        (ServerMessage::Emoted { player: PlayerId::from_bits(6), emote: Emote::Wow }, "0c0603"),
    ] {
        let frame = message.encode(Format::Bincode);
        assert_eq!(hex(&frame), bytes, "{message:?}");
        assert_eq!(ServerMessage::decode(&frame, Format::Bincode), Ok(message));
    }
}

#[test]
fn an_error_code_from_a_newer_server_still_shows_its_message() {
    let decoded = ServerMessage::decode(&[0, 99, 1, b'm'], Format::Bincode);
    assert_eq!(decoded, Ok(ServerMessage::Error(Refusal::new(ErrorCode::Other, "m"))));
}

#[test]
fn what_a_newer_server_adds_is_skipped() {
    assert_eq!(ServerMessage::decode(&[99, 1, 2, 3], Format::Bincode), Ok(ServerMessage::Other));
    let longer = ServerMessage::decode(&[0x0b, 5, 1, 2, 3], Format::Bincode);
    assert_eq!(longer, Ok(ServerMessage::Saved { id: MatchId::from_bits(5) }));
}

#[test]
fn json_is_read_as_documented() {
    let read = |value: serde_json::Value| ClientMessage::decode(value.to_string().as_bytes(), Format::Json);
    assert_eq!(
        read(json!({"hello": {"token": "t"}})),
        Ok(ClientMessage::Hello { protocol: 1, token: "t".into() })
    );
    assert_eq!(read(json!("ready")), Ok(ClientMessage::Ready));
    assert_eq!(read(json!({"add_bot": {}})), Ok(ClientMessage::AddBot { level: BotLevel::Medium }));
    let play = Payload::of(&"heads", Format::Json);
    assert_eq!(
        read(json!({"move": {"turn": 2, "move": "heads"}})),
        Ok(ClientMessage::Move { turn: 2, play })
    );
    assert_eq!(read(json!("resync")).unwrap_err().code, ErrorCode::OutOfPlace);
    assert!(read(json!({"join": {}})).unwrap_err().message.contains("missing field `room`"));
    assert_eq!(read(json!({"join": {"room": "x".repeat(5000)}})).unwrap_err().code, ErrorCode::TooLarge);
}

#[test]
fn a_version_mismatch_says_which_side_to_update() {
    assert!(check_version(VERSION).is_ok());
    assert!(check_version(VERSION - 1).unwrap_err().message.ends_with("Update the client."));
    assert!(check_version(VERSION + 1).unwrap_err().message.ends_with("Update the server."));
}

proptest! {
    #![proptest_config(crate::testing::seeded(4096))]

    #[test]
    fn any_frame_is_a_message_or_malformed(tag in 0..26_u8, rest in prop::collection::vec(any::<u8>(), 0..12)) {
        let frame = [vec![tag], rest].concat();
        match ClientMessage::decode(&frame, Format::Bincode) {
            Ok(message) => {
                let again = ClientMessage::decode(&message.encode(Format::Bincode), Format::Bincode);
                prop_assert_eq!(again, Ok(message));
            }
            Err(refusal) => prop_assert_eq!(refusal.code, ErrorCode::Malformed),
        }
        if let Err(refusal) = ServerMessage::decode(&frame, Format::Bincode) {
            prop_assert_eq!(refusal.code, ErrorCode::Malformed);
        }
    }
}

#[test]
fn a_list_of_revisions_keeps_its_bytes_and_is_only_for_bincode() {
    let message = ClientMessage::Revisions(vec![("g".into(), 2)]);
    assert_eq!(hex(&message.encode(Format::Bincode)), "1f01016702");
    let refusal = ClientMessage::decode(&message.encode(Format::Json), Format::Json).unwrap_err();
    assert_eq!(refusal.code, ErrorCode::OutOfPlace);
}

#[test]
fn an_early_batch_keeps_its_bytes() {
    let message = ServerMessage::EarlyBatch(Batch { ticks: 3, log: vec![0x21, 0x2c, 0x09] });
    assert_eq!(hex(&message.encode(Format::Bincode)), "130303212c09");
}

#[test]
fn party_messages_keep_their_bytes_and_their_json() {
    let (id, player) = (MatchId::from_bits(5), PlayerId::from_bits(6));
    let (m, p) = (id.to_string(), player.to_string());
    let format = ClientMessage::SetFormat;
    for (message, bytes, json) in [
        (
            ClientMessage::Switch { game: "g".into(), revision: None },
            "18016700",
            json!({"switch": {"game": "g"}}),
        ),
        (ClientMessage::HandOver { player }, "1906", json!({"hand_over": {"player": p}})),
        (format(PartyFormat::Free), "1a00", json!({"set_format": "free"})),
        (
            format(PartyFormat::Playlist { games: vec!["g".into()] }),
            "1a01010167",
            json!({"set_format": {"playlist": {"games": ["g"]}}}),
        ),
        (format(PartyFormat::Drawn { count: 3 }), "1a0203", json!({"set_format": {"drawn": {"count": 3}}})),
        (
            format(PartyFormat::Knockout { game: "g".into() }),
            "1a030167",
            json!({"set_format": {"knockout": {"game": "g"}}}),
        ),
        (ClientMessage::Start, "1b", json!("start")),
        (ClientMessage::EndRound, "1c", json!("end_round")),
        (ClientMessage::SitOut, "1d", json!("sit_out")),
        (ClientMessage::Follow { id: None }, "1e00", json!({"follow": {}})),
        (ClientMessage::Follow { id: Some(id) }, "1e0105", json!({"follow": {"match": m}})),
    ] {
        assert_eq!(hex(&message.encode(Format::Bincode)), bytes, "{message:?}");
        assert_eq!(ClientMessage::decode(json.to_string().as_bytes(), Format::Json), Ok(message));
    }

    let standing = PartyStanding { player: Some(player), nth: 0, points: 100, played: 1, place: 1 };
    let pairing =
        Pairing { players: [Some(player), None], winner: Some(player), forfeited: false, tied: true };
    let party = Party {
        standings: vec![standing],
        matches: vec![id],
        bots: vec![],
        rounds: 1,
        playlist: Some(Playlist { games: vec!["g".into()], played: 1, standings: vec![] }),
        knockout: Some(Knockout { stages: vec![vec![pairing]] }),
        podium: vec![],
    };
    let member = Member { player: Player::new(player, "n"), status: MemberStatus::SittingOut };
    let attendance = Attendance { host: Some(player), members: vec![member], forfeit_in_ms: Some(9) };
    let table = TableScore { id, playing: true, seats: vec![SeatScore { player: None, place: 1, score: 2 }] };
    for (message, bytes, json) in [
        (ServerMessage::Reconfigured { unranked: None }, "0d00", json!({"reconfigured": {"unranked": null}})),
        (
            ServerMessage::Party(party.into()),
            "0e01010600640101010500010101016701000101010106000106000100",
            json!({"party": {
                "standings": [{"player": p, "nth": 0, "points": 100, "played": 1, "place": 1}],
                "matches": [m], "bots": [], "rounds": 1, "podium": [],
                "playlist": {"games": ["g"], "played": 1, "standings": []},
                "knockout": {"stages": [[{"players": [p, null], "winner": p, "forfeited": false, "tied": true}]]},
            }}),
        ),
        (
            ServerMessage::Attendance(attendance.into()),
            "0f01060106016e00030109",
            json!({"attendance": {
                "host": p, "forfeit_in_ms": 9,
                "members": [{"player": {"id": p, "name": "n", "program": false}, "status": "sitting_out"}],
            }}),
        ),
        (
            ServerMessage::Statuses(vec![(2, MemberStatus::Ready)]),
            "10010201",
            json!({"statuses": [[2, "ready"]]}),
        ),
        (
            ServerMessage::Tables(vec![table]),
            "1101050101000104",
            json!({"tables": [{"match": m, "playing": true, "seats": [{"player": null, "place": 1, "score": 2}]}]}),
        ),
        (
            ServerMessage::Absences(vec![
                (Seat(1), Absence::Away { bot_in_ms: Some(9) }),
                (Seat(2), Absence::Left),
            ]),
            "1202010001090201",
            json!({"absences": [[1, {"away": {"bot_in_ms": 9}}], [2, "left"]]}),
        ),
    ] {
        assert_eq!((hex(&message.encode(Format::Bincode)).as_str(), json!(message)), (bytes, json));
    }
}
